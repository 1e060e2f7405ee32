"""`check(name, function)`. tests/notebooks runs each lesson's starters and solutions through it."""

from fractions import Fraction

import numpy as np
import pytest

from dicelib import d
from dicelib.classroom import check, coding, exercises
from dicelib.classroom.coding import CodingExercise

COURSE = {name: entry for name, entry in exercises._exercises().items() if "function" in entry}
TOP = {
    "function": "top",
    "starter": "lambda sides: Fraction(1, 6)",
    "cases": {"top(6)": "1/6", "top(8)": "1/8", "top(3)": "1/3"},
    "slips": {"lambda sides: Fraction(1, max(sides, 6))": "Small dice count too."},
}


def reply(function, **entry):
    return CodingExercise(TOP | entry).judge(function)


@pytest.mark.parametrize("name", COURSE)
def test_each_listed_slip_fails_and_gets_its_own_reply(name):
    entry = COURSE[name]
    assert set(entry) <= {"function", "cases", "slips", "starter", "setup", "within", "score"}
    assert len(entry["cases"]) >= 3
    scope = CodingExercise(entry).scope
    for slip, words in entry.get("slips", {}).items():
        feedback = check(name, eval(slip, scope))
        assert feedback.heading == "Not yet" and feedback.message.endswith(words), slip
        assert "More than one slip" not in feedback.message, "Add a case that tells them apart."
        assert (feedback.name, feedback.coding) == (name, True)


@pytest.mark.parametrize("function", [lambda n: Fraction(1, n), lambda n: np.float64(1) / n])
def test_a_right_function_may_be_exact_or_use_floats(function):
    assert repr(reply(function)) == "Right. It passes all 3 of our cases."


def test_a_wrong_function_gets_its_first_failing_input():
    feedback = reply(lambda sides: 1 / 6 if sides == 6 else 0.5)
    assert repr(feedback) == "Not yet. top(8) gave 1/2 = 0.5, but it should give 1/8 = 0.125."
    assert not reply(lambda sides: round(1 / sides, 4))


def test_a_slip_is_known_by_what_it_does():
    assert reply(lambda n: min(1 / n, 1 / 6)).message.endswith("Small dice count too.")


def raises(sides):
    return 1 / (sides - 6)


def forever(sides):
    return forever(sides)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (raises, "top(6) stopped at the line “return 1 / (sides - 6)”. Python says: ZeroDivision"),
        (forever, "RecursionError"),
        (lambda sides: print(1 / sides), "Use return in place of print"),
        (lambda sides: None, "top(6) returned nothing"),
        (lambda: 1, "can't be called as in top(6)"),
        (lambda sides: len(sides, sides), "top(6) stopped"),
        (lambda sides: "1/6", "gave '1/6', but"),
        (lambda sides: float("nan"), "gave nan"),
        (lambda sides: 10**5000, "over 60 digits"),
        (lambda sides: d(sides), "but it should give 1/6"),
        (1 / 6, "top, with no brackets"),
        (lambda sides: ..., "Your turn. Put your code in place of the dots"),
        (lambda sides: 1 / ..., "Your turn. Put your code in place of the dots"),
        (lambda sides: 1 / 6, "Your turn. So far, top gives the same results as the code that"),
    ],
)
def test_every_mishap_gets_a_plain_reply(function, words, capsys):
    feedback = reply(function)
    assert not feedback and words in repr(feedback)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("right", "same", "different"),
    [
        ("True", np.True_, False),
        ("False", False, None),
        ("[1/3, 2]", (Fraction(1, 3), 2.0), [Fraction(1, 3)]),
        ("[1, 2]", range(1, 3), [2, 1]),
        ("{1: 1/3, 2: 2/3}", {2: Fraction(2, 3), 1: 1 / 3, 3: 0}, {1: 1 / 3}),
        ("{1, 2}", {2, 1}, {1}),
        ("'roll'", "roll", "hold"),
        ("d(4) + d(4)", 2 @ d(4), 2 * d(4)),
        ("d(4)", d(4), 4),
    ],
)
def test_results_of_each_kind_are_compared(right, same, different):
    entry = {"function": "f", "setup": "from dicelib import d", "cases": {"f()": right}}
    assert CodingExercise(entry).judge(lambda: same)
    assert not CodingExercise(entry).judge(lambda: different)


def test_a_table_is_shown_in_fractions():
    feedback = reply(lambda n: {1: 0.5, 2: 0.5}, cases={"top(3)": "{1: 1/3, 2: 2/3}"})
    assert feedback.message == "top(3) gave {1: 1/2, 2: 1/2}, but it should give {1: 1/3, 2: 2/3}."


def test_a_case_in_decimals_is_shown_in_decimals():
    feedback = reply(lambda n: 0.5, cases={"top(1)": "0.6827"})
    assert feedback.message == "top(1) gave 0.5, but it should give 0.6827."


def test_a_function_that_changes_its_argument_spoils_no_other_case():
    cases = {"top([1, 2])": "2", "top([1, 2]) + 0": "2"}
    assert reply(list.pop, cases=cases)


def test_a_simulation_may_be_near():
    assert reply(lambda sides: 1 / sides + 0.01, within=0.02)
    assert not reply(lambda sides: 1 / sides + 0.03, within=0.02)


def test_a_score_has_the_last_word():
    score = "(top(2) < 0.6, f'It scores {top(2)}.')"
    assert repr(reply(lambda sides: 1 / sides, score=score)) == "Right. It scores 0.5."
    assert repr(reply(lambda n: 1 / n if n > 2 else 1, score=score)) == "Not yet. It scores 1."
    assert "Scoring your function stopped" in repr(
        reply(lambda n: 1 / n + 0 / (n - 2), score=score)
    )


def test_the_readers_line_is_quoted_by_a_compiled_copy_too(monkeypatch):
    monkeypatch.setattr(coding, "__file__", f"{coding.__file__}c")  # as in the site's engine
    assert "at the line “return 1 / (sides - 6)”" in reply(raises).message
