"""The hands-on pictures: what Python sends, and the script's arithmetic against dicelib's."""

import json
import random
import shutil
import subprocess
from fractions import Fraction
from pathlib import Path

import pytest

from dicelib import DiceError, Outcomes, d, hits
from dicelib.show import drag_weights, hands_on, load_die, paint_event
from dicelib.show.hands_on.widget import live
from dicelib_tools import page
from dicelib_tools.rolls.fairness import chi_square, upper_tail

NUMBERS = Path(hands_on.__file__).with_name("numbers.js").read_text("utf-8")


def in_script(expression):
    """Math.random is seeded, with the Park-Miller generator."""
    if not shutil.which("node"):
        pytest.skip("The script's arithmetic needs Node.")
    seeded = "let seed = 1; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;"
    script = f"{NUMBERS}{seeded} console.log(JSON.stringify({expression}))"
    return json.loads(
        subprocess.check_output(["node", "--input-type=module"], input=script.encode())
    )


def test_the_mean_and_spread():
    rng = random.Random(1)
    dice = [[1, *rng.choices(range(21), k=rng.randint(1, 11))] for _ in range(30)]
    for weights, got in zip(dice, in_script(f"{dice}.map(moments)"), strict=True):
        die = Outcomes(dict(enumerate(weights, 1))).die()
        exact = {"mean": die.mean(), "variance": die.variance(), "deviation": die.std()}
        assert got == pytest.approx({name: float(value) for name, value in exact.items()})


def test_the_chance_of_every_painting():
    pairs = [[part, whole] for whole in range(1, 37) for part in range(whole + 1)]
    for (part, whole), text in zip(
        pairs, in_script(f"{pairs}.map(p => chanceText(...p))"), strict=True
    ):
        *_, lowest, sign, percent = text.split()
        chance = Fraction(part, whole)
        assert lowest == str(chance) or part in (0, whole)
        error = abs(Fraction(percent[:-1]) - 100 * chance)
        assert error <= Fraction(1, 20) and (sign == "=") == (error == 0)


def test_the_score_and_the_cutoff():
    cutoff, scored = in_script(
        "[CUTOFF, [30, 60, 600].map(n => rollTally([9,6,6,0,6,6], n)).map(t => [t, chiSquare(t)])]"
    )
    assert upper_tail(cutoff, 5) == pytest.approx(0.05, abs=1e-6)
    for tally, score in scored:
        assert tally[3] == 0
        assert score == pytest.approx(chi_square(dict(enumerate(tally, 1)), d(6)).statistic)


def test_the_rolls_follow_the_weights():
    tally = in_script("rollTally([1, 5, 10, 10, 5, 1], 32000)")
    assert chi_square(dict(enumerate(tally)), hits(5, 4)).p_value > 0.01


def test_a_goal_is_sent_with_the_blue_die_turning_fastest():
    picture = paint_event("", lambda red, blue: red == 1, label=lambda red, blue: 10 * red + blue)
    settings = page.describe(picture)["view"]["settings"]
    assert settings["goal"] == [True] * 6 + [False] * 30
    assert settings["labels"][:2] == ["11", "12"]


def test_the_still_grid_shows_the_labels():
    picture = paint_event(label=lambda red, blue: f"r{red} b{blue}")
    places = {
        text.get_text(): text.get_position() for text in picture.still().figure().axes[0].texts
    }
    assert places["r2 b5"] == (5, 2)  # blue across and red down, as in the live grid
    data, _ = picture._repr_mimebundle_()
    assert "r6 b6" in data["text/plain"]


def test_a_notebook_gets_the_widget_and_a_still_picture():
    data, _ = drag_weights([1, 3])._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert "75" in data["text/plain"]


def test_our_widget_replaces_the_one_that_a_kernel_gives_the_still_picture():
    view = "application/vnd.jupyter.widget-view+json"
    data, _ = live({}, {view: {"model_id": "still"}, "text/plain": "numbers"}, {})
    assert data[view]["model_id"] != "still" and data["text/plain"] == "numbers"


@pytest.mark.parametrize("weights", [[1] * 5, [0] * 6, [21] * 6, [0.5] * 6])
def test_bad_weights_are_refused(weights):
    with pytest.raises(DiceError, match="weight"):
        load_die(weights)
