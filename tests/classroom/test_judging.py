"""One judge: the same typing gets the same verdict in a box, in a notebook and on a paper."""

import subprocess
import sys
from fractions import Fraction

import pytest

from dicelib import DiceError
from dicelib.classroom import check
from dicelib.classroom.answers import read_answer
from dicelib.classroom.judging import impossible_chance, judge
from dicelib.classroom.running_cell import as_python, as_typed, uses_caret


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("30%+20%-12%", "19/50"),
        ("30% + 20% − 12% = 38%", "19/50"),
        ("1 - 38%", "31/50"),
        ("8%/84%", "2/21"),
        ("30% of 20%", "3/50"),
        ("(30 + 20 - 12)%", "19/50"),
        ("9/39 × 100%", "3/13"),
        ("16⅔%", "1/6"),
        ("1/6 x 4/6", "1/9"),
        ("1/6X4/6", "1/9"),
        ("1/6 times 4/6", "1/9"),
        ("⅙ ⋅ ⅔", "1/9"),
        ("(1/6) (4/6)", "1/9"),
        ("3 (1/6)", "1/2"),
        ("0.5 (0.5)", "1/4"),
        ("1-[5/8*25/36]", "163/288"),
        ("√(9/4)", "3/2"),
        ("√(400 × (9/10) × (1/10))", "6"),
        ("360 + 2√36", "372"),
        ("5!/(2!3!)", "10"),
        ("5 choose 2", "10"),
        ("2⁻³", "1/8"),
        ("-1 1/2", "-3/2"),
        ("-$0.44", "-11/25"),
        ("372 seats", "372"),
        ("372 (seats)", "372"),
        ("6 months", "6"),
        ("3.5 points per roll", "7/2"),
        ("38% of days", "19/50"),
        ("1 in 9 rolls", "1/9"),
        ("1/9 or 11.1%", "1/9"),
        ("1/9 (11.1%)", "1/9"),
        ("1/9 (≈ 0.11)", "1/9"),
        ("1/9, or about 11%", "1/9"),
        ("0.1667 × 0.6667 = 1/9", "1/9"),
        ("11.1% (1/9)", "1/9"),
        ("1/9, 11.1%", "1/9"),
        ("3 x 1/6 = 1/2 (50%)", "1/2"),
        ("0.6 (0.5)", "3/10"),
        ("0.45 (0.5)", "9/40"),
        ("0.485 (3 s.f.)", "97/200"),
        ("0.485 to 3 decimal places", "97/200"),
        ("a 1 in 6 chance", "1/6"),
        ("It's 1 out of every 6", "1/6"),
        ("1/6 of 1/2", "1/12"),
        (r"\frac{5}{36}", "5/36"),
        ("nCr(5, 2)", "10"),
        ("X^2 = 4.2", "21/5"),
        ("σ = 6", "6"),
        ("E[X] = 3.5", "7/2"),
        ("P(X = 3) = 1/8", "1/8"),
        ("The answer is 3/16.", "3/16"),
    ],
)
def test_an_answer_is_read_as_people_write_it(text, value):
    assert read_answer(text).value == Fraction(value)


@pytest.mark.parametrize(
    "text",
    ["372 thousand", "3 sixteenths", "44 cents", "5 k", "6 squared", "3 of 16", "1/9 or 1/6"],
)
def test_words_that_change_the_number_are_refused(text):
    with pytest.raises(DiceError):
        read_answer(text)


@pytest.mark.parametrize("text", ["0.2 or 0.3", "0.5 = 0.6", "$0.44 loss", "0.(3)"])
def test_what_could_be_either_of_two_numbers_is_refused(text):
    with pytest.raises(DiceError):
        read_answer(text)


def test_a_refusal_shows_only_spellings_that_work():
    message = judge("what?", Fraction(1, 2), {}).message
    assert "(5/6)^4" in message and "**" not in message and '"' not in message.split("such as")[1]


@pytest.mark.parametrize(
    ("typed", "target", "right"),
    [
        ("2 * 0.3333 * 0.7273", "16/33", True),
        ("2 * 0.33 * 0.73", "16/33", False),
        ("103", "310/3", True),
        ("104", "310/3", False),
        ("1300", "1296", False),
        ("1295", "1296", False),
        ("3000 * 0.1667", "500", True),
        ("3/5", "4651/7776", False),
        ("0.60", "4651/7776", True),
        ("4.5", "4.498", True),
        ("4.5", "4.47", False),
        ("1", "0.9997", False),
        ("0.666…", "2/3", True),
        ("66.6...%", "2/3", True),
        ("0.666", "2/3", False),
    ],
)
def test_a_box_and_a_cell_get_one_verdict(typed, target, right):
    source = f'answer = {typed}\nrecord("1a", answer)'
    scope = {"record": lambda *_: None}
    exec(as_python(source), scope)
    in_a_cell = judge(as_typed(scope["answer"], source), Fraction(target), {})
    assert in_a_cell == judge(typed, Fraction(target), {})
    assert in_a_cell.correct == right


def test_a_slip_that_is_right_to_three_digits_is_still_a_slip():
    slips = {Fraction(875, 3): "Round up."}
    assert judge("291.7", Fraction(292), slips).message == "Round up."
    assert judge("3500/12", Fraction(292), slips).message == "Round up."


def test_two_slips_that_fit_are_both_offered():
    slips = {Fraction(1, 3): "A third.", Fraction(329, 1000): "Not quite a third."}
    both = judge("0.33", Fraction(1, 2), slips).message
    assert "More than one slip" in both and all(reply in both for reply in slips.values())
    assert judge("1/3", Fraction(1, 2), slips).message == "A third."


def test_an_answer_is_echoed_as_it_was_typed():
    assert str(read_answer(14 / 97)) == str(read_answer(repr(14 / 97))) == "14/97 ≈ 0.1443"
    assert str(read_answer(0.14433)) == "0.14433"


def test_an_impossible_chance_is_noticed_without_the_key():
    assert "% sign" in impossible_chance(read_answer(67.0))
    assert not impossible_chance(read_answer("67%"))


@pytest.mark.parametrize(
    "source",
    [
        "answer = 2^3",
        'answer = (\n    1 - 2 / 5\n)\ncheck("x", answer)',
        'answer = "1/10^3"\ncheck("x", answer)',
        'answer = Fraction(1, 3)\ncheck("x", answer)',
        'answer = 3 if ready else other\ncheck("x", answer)',
        'answer = reach(10, sides=6) % 5\ncheck("x", answer)',
    ],
)
def test_python_that_needs_no_help_is_left_alone(source):
    assert as_python(source) == source


def test_the_value_wins_when_the_cell_changes_it_later():
    assert as_typed(0.4, 'answer = 3/5\ncheck("x", 1 - answer)') == 0.4


def test_only_a_caret_that_python_would_meet_is_pointed_out():
    assert not uses_caret('answer = 1 - p^3\ncheck("x", answer)')
    assert uses_caret('p = 1 / (12^2)\nanswer = p\ncheck("x", answer)')


def test_in_ipython_an_answer_as_on_paper_gets_a_verdict_or_one_plain_line():
    cells = {
        ("club-reaches-six", "62.5%"): "Right",
        ("pass-within-three-tries", "1-(2/5)^3"): "Right",
        ("pass-within-three-tries", "1 - Fraction(2, 5)^3  # three fails"): "Right",
        ("exactly-two-explosions", "1/4 × 1/4 × 3/4"): "Right",
        ("club-reaches-six", "0,625"): "Right",
        ("club-reaches-six", "$0.44"): "Not yet. Open the hint",
        ("club-reaches-six", "5:3"): "Not yet. '5:3' is not a number",
        ("club-reaches-six", "1/2(3)"): "Not yet. '1/2(3)' is not a number",
        ("club-reaches-six", ""): "Your turn",
    }
    sources = [f'answer = {typed}\ncheck("{name}", answer)' for name, typed in cells]
    program = f"""
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config
shell = InteractiveShell.instance(config=Config(HistoryManager={{"enabled": False}}))
shell.run_cell("from fractions import Fraction; from dicelib.classroom import check")
for source in {sources!r}:
    shell.run_cell(source)
"""
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program]).decode()
    replies = [line.partition(": ")[2] for line in printed.splitlines()]
    assert [r[: len(start)] for r, start in zip(replies, cells.values(), strict=True)] == [
        *cells.values()
    ]


@pytest.mark.parametrize("typed", ["8:5", "8 to 5", "ratio = 4 : 2.5"])
def test_a_ratio_is_told_how_to_be_written(typed):
    assert "Write it as a fraction" in check("six-against-five-ratio", typed).message


def test_percentage_points_are_a_unit_and_a_percent_sign_is_told_to_go():
    assert check("square-rule-duel", "44.5 percentage points")
    assert "leave off the percent sign" in check("square-rule-duel", "44.5%").message


def test_a_fraction_with_a_million_digits_is_judged_by_its_value():
    tiny = Fraction(1, 1 << 3_000_000)
    assert not judge(tiny, Fraction(1, 3), {})
    assert judge(Fraction(1, 3) + tiny, Fraction(1, 3), {})
