"""What a web page gets, where there is no pandas, matplotlib, NumPy, IPython or ipywidgets."""

import json
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from dicelib import DiceError
from dicelib.show import bars, heatmap, lines, table
from dicelib_tools import page

LESSON = """
import json, random
from fractions import Fraction
from dicelib import d
from dicelib.show import COLORS, bars, canvas, control, diagram, explore, heatmap, lines
from dicelib.show import rolling, show_die, start_lesson, table
from dicelib_tools import page

start_lesson()
shown = [
    bars({"plain": d(6), "exploding": d(4).exploding()}, highlight=[2]),
    lines({1: Fraction(1, 3), 2: 0.5}, marks={"here": (1, 0.25)}),
    heatmap({(1, 1): 0.1, (2, 3): 0.9}, highlight=lambda p: p > 0.5, line={"cut": {1: 2}}),
    table({"<b>": {1: Fraction(1, 3)}, "y": {2: 0.5}}, rows="n"),
    rolling(lambda: show_die(random.randint(1, 6)), d(6), title="A d6", x="Face", start=30),
    {"chances": [Fraction(1, 4), 1 / 3]},
]
with page.showing(shown.append):
    @explore(sides=(0, 8), skill_die=[4, 8], wild=True, side=control(["a", "b"], group="Foe"),
             p=(0.1, 0.9, 0.2), roll="2d6")
    def view(sides=4, skill_die=8, wild=False, side="b", p=0.3, roll="d8"):
        return bars(d(sides), caption=f"{skill_die} {wild} {side} {p} {roll}")

moved = [page.view_at(view, [sides, 0, 1, 0, 4, "d4"]) for sides in (2, 0)]
print(json.dumps([*map(page.describe, shown), *moved], allow_nan=False))
"""
ABSENT = ["pandas", "matplotlib", "numpy", "PIL", "IPython", "ipywidgets", "anywidget", "traitlets"]


def test_a_lesson_is_described_alike_with_and_without_the_libraries(capsys):
    hiding = f"import sys; sys.modules.update(dict.fromkeys({ABSENT}))"
    bare = subprocess.run([sys.executable, "-c", hiding + LESSON], capture_output=True, text=True)
    assert bare.stderr == ""
    exec(LESSON, {})
    assert bare.stdout == capsys.readouterr().out
    *_, text, panel, moved, refused = json.loads(bare.stdout)
    assert text == {"kind": "text", "text": "{'chances': [1/4 = 0.25, 0.3333]}\n"}
    assert [control["start"] for control in panel["controls"]] == [4, 1, 0, 1, 1, "d8"]
    assert panel["view"]["caption"] == "8 False b 0.3 d8"
    assert (moved["caption"], moved["series"][0]["values"]) == ("4 True a 0.9 d4", [0.5, 0.5])
    assert refused["kind"] == "refusal"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ({10, 9, Fraction(1, 2)}, "{1/2 = 0.5, 9, 10}"),
        ((np.float64(2 / 3), np.int64(2), np.True_, True), "(0.6667, 2, True, True)"),
        ("a long sentence " * 9, repr("a long sentence " * 9)),
    ],
)
def test_values_read_as_in_a_notebook(value, text):
    assert page.describe(value) == {"kind": "text", "text": text + "\n"}


def test_a_table_lines_up_its_rows_and_keeps_text_as_text():
    data = {"<b>": {2: Fraction(1, 4)}, "y": {1: 3, 2: "$a$"}}
    rows = [["n", "<b>", "y"], ["1", "", "3"], ["2", "1/4 = 0.25", "$a$"]]
    assert page.describe(table(data, rows="n"))["view"]["rows"] == rows
    assert table(data, rows="n", by_row=True).texts() == list(map(list, zip(*rows, strict=True)))
    assert "<b>" not in table(data, columns="<b>")._repr_html_()


@pytest.mark.parametrize("data", [[1, 2], {"a": [1], "b": [1, 2]}, 3])
def test_what_is_no_table_is_refused(data):
    with pytest.raises(DiceError):
        table(data)


@pytest.mark.parametrize("kind", [bars, lines])
@pytest.mark.parametrize("keys", [[(1, 2), (2, 1)], [True, False], ["hit", 3], [None, frozenset()]])
def test_any_outcomes_can_be_charted(kind, keys):
    chart = kind(dict(zip(keys, [Fraction(1, 4), Fraction(3, 4)], strict=True)))
    ticks = chart.figure().axes[0].get_xticklabels()
    assert [tick.get_text() for tick in ticks] == list(map(str, keys))
    assert chart.data["value"].tolist() == [0.25, 0.75]


def test_pairs_make_a_heat_map():
    chart = heatmap({(1, "a"): 0.1, (2, "a"): 0.2, (2, "b"): 0.7}, highlight=lambda p: p < 0.15)
    assert chart.data.loc["b", 2] == 0.7 and np.isnan(chart.data.loc["b", 1])
    assert chart.highlight.tolist() == [[True, False], [False, False]]


def test_a_chart_of_an_unknown_kind_is_not_drawn_as_another():
    chart = bars({1: 0.5})
    pie = type("Pie", (type(chart),), {})(**vars(chart))
    with pytest.raises(TypeError, match="not 'pie'"):
        page.describe(pie)
