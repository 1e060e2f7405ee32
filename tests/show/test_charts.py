import base64
import io
import json
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text
from PIL import Image

from dicelib import DiceError, d
from dicelib.show import bars, canvas, diagram, heatmap, lines
from dicelib.show.drawing.pictures import pixels_of
from dicelib.show.lesson import table_html

NAMES = ["<b>x</b>", "$a_b_c$", "_hidden", "骰子"]


def grid(scale):
    return pd.DataFrame({a: {b: scale * a / (a + b) for b in range(1, 5)} for a in range(1, 6)})


KINDS = [
    lambda s: bars(grid(s), ylim=(0, 1), labels=True, highlight=[2], title=f"{s:.1f}"),
    lambda s: bars(grid(s / 5), ylim=(0, 1), labels=True, stacked=True),
    lambda s: lines(grid(s), ylim=(0.01, 1), log=True, marks={"here": (2, s)}),
    lambda s: heatmap(grid(s), limits=(0, 1), labels=True, highlight=grid(s) > 0.41),
    lambda s: bars({"a": s, "b": -2 * s}, percent=False),
]


@pytest.mark.parametrize("chart", KINDS)
def test_a_quick_redraw_is_the_same_picture_as_a_new_figure(chart):
    first = chart(0.9)._pixels().copy()
    second = chart(0.5)._pixels().copy()
    assert np.array_equal(second, pixels_of(chart(0.5).figure()))
    assert not np.array_equal(first, second)


@pytest.mark.parametrize("chart", KINDS)
def test_the_text_form_follows_the_data(chart):
    assert repr(chart(0.5)) == repr(chart(0.5 + 1e-15)) != repr(chart(0.501))


def test_bars_are_as_tall_as_the_chances():
    shapes = bars(2 @ d(6)).figure().axes[0].collections[0].get_paths()
    found = {round(s.get_extents().intervalx.mean()): s.get_extents().y1 for s in shapes}
    assert found == pytest.approx({k: (6 - abs(k - 7)) / 36 for k in range(2, 13)})


def test_an_endless_die_says_what_lies_beyond():
    assert "0.46% lies beyond 18" in bars(d(6).exploding(), xlim=(1, 18)).caption
    assert bars(d(6), caption="Flat.").caption == "Flat."


@pytest.mark.parametrize("kind", [bars, lines])
def test_several_dice_share_one_axis(kind):
    chart = kind({"flat": d(20), "bell": 3 @ d(6), "wild": d(4).exploding()})
    assert chart.data.loc[1].tolist() == [1 / 20, 0, 1 / 4]
    assert chart.data.loc[10].tolist() == [1 / 20, 27 / 216, 1 / 64]
    assert chart.caption == "Not shown: 0.10% of wild lies beyond 20."


def test_only_a_certainty_is_labeled_as_one():
    tiny = Fraction(1, 10**400)
    chances = dict(enumerate([1, 1 - tiny, 0.9999, 1 - 2**-53, 0.5, tiny, 0]))
    labels = bars(chances, digits=0).plain()["series"][0]["labels"]
    assert labels == ["100%", ">99%", ">99%", ">99%", "50%", "<1%", "0%"]


@pytest.mark.parametrize("chart", KINDS)
def test_plain_data_is_json_and_holds_the_values(chart):
    plain = json.loads(json.dumps(chart(0.5).plain(), allow_nan=False))
    assert [series["values"] for series in plain["series"]] == chart(0.5).data.T.values.tolist()
    assert plain["index"] == list(chart(0.5).data.index)


def test_a_heat_map_line_runs_between_cells_and_past_them():
    chart = heatmap(grid(1), line={"half": {1: 0.5, 5: 2.5, 9: 4.5}})
    assert chart.figure().axes[0].lines[0].get_xydata().tolist() == [[0, -0.5], [4, 1.5], [8, 3.5]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [bars, lines, heatmap])
def test_names_stay_text(kind):
    table = pd.DataFrame(Fraction(1, 3), index=NAMES, columns=NAMES)
    chart = kind(table, title=NAMES[1], x=NAMES[1], y=NAMES[1], caption=NAMES[1])
    chart._repr_mimebundle_()  # as math, $a_b_c$ would raise
    assert set(NAMES) <= {text.get_text() for text in chart.figure().findobj(Text)}
    assert "&lt;b&gt;x" in table_html(table) and "mathjax_ignore" in table_html(table)


def test_a_stored_picture_is_opaque_dense_and_shows_its_caption():
    def stored(caption):
        data, details = bars(d(6), caption=caption)._repr_mimebundle_()
        return Image.open(io.BytesIO(base64.b64decode(data["image/png"]))), details["image/png"]

    image, details = stored("Flat.")
    assert image.height > stored("")[0].height
    assert image.width == 2 * details["width"]
    assert image.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)


def test_a_diagrams_text_form_follows_its_shapes():
    def drawn(height):
        figure, axes = canvas()
        axes.bar([1], [height])
        return repr(diagram(figure, caption="One bar."))

    assert drawn(1) == drawn(1) != drawn(2)


@pytest.mark.parametrize(
    "call",
    [
        lambda: bars("d6"),
        lambda: bars({}),
        lambda: bars({np.nan: 0.5, 1: 0.5}),
        lambda: lines({np.inf: 0.5, 1: 0.5}),
        lambda: bars({1: "many"}),
        lambda: bars(d(100_000)),
        lambda: bars(d(6), ylim=(1, 0)),
        lambda: bars(d(6), height=1e6),
        lambda: bars({"a": 1}, marks={"here": ("b", 1)}),
        lambda: lines({n: {1: 1} for n in range(9)}),
        lambda: lines(d(6), log=True, ylim=(0, 1)),
        lambda: heatmap(pd.DataFrame(np.ones((200, 200)))),
        lambda: heatmap(grid(1), highlight=[True]),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(DiceError):
        call()


@pytest.mark.parametrize("make", [bars, lines, heatmap])
def test_editing_a_charts_data_changes_what_it_draws(make):
    options = {"limits": (0, 1)} if make is heatmap else {}
    chart, wanted = (make({"a": {1: first, 2: 0.5}}, **options) for first in (0.25, 0.75))
    chart.data.loc[1, "a"] = 0.75
    assert chart.plain() == replace(chart, title="").plain() == wanted.plain()
    assert np.array_equal(pixels_of(chart.figure()), pixels_of(wanted.figure()))
    assert replace(chart, data=chart.data / 2).plain()["series"][0]["values"] == [0.375, 0.25]


def test_the_data_of_a_die_is_indexed_by_outcome():
    assert list(bars(d(2)).data.reset_index()["outcome"]) == [1, 2]


@pytest.mark.parametrize("column", [np.array([0, 1]), (0, 1), range(2), pd.Series([0, 1], [7, 7])])
def test_a_series_keeps_every_row_beside_any_other_column(column):
    chart = lines({"a": pd.Series([0.25, 0.5], [7, 7]), "b": column})
    assert chart.data.to_numpy().tolist() == [[0.25, 0], [0.5, 1]]


def test_rows_of_one_name_that_cannot_be_matched_up_are_refused():
    with pytest.raises(DiceError, match="data must be"):
        lines({"a": pd.Series([0.25, 0.5], [7, 7]), "b": {8: 1}})


def test_a_heat_maps_line_may_be_a_list_of_heights():
    grid = pd.DataFrame([[0.1, 0.2], [0.3, 0.4]])
    (line,) = heatmap(grid, line={"edge": [1, 0]}).plain()["lines"]
    assert (line["x"], line["y"]) == ([0, 1], [1, 0])


def test_a_charts_data_shares_nothing_with_the_frame_that_it_was_given():
    frame = pd.DataFrame({"a": [0.25, 0.75]})
    bars(frame).data.index.name = "Renamed"
    assert frame.index.name is None
