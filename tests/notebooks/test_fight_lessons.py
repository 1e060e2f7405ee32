"""Lessons 6 to 9 follow a reader's changes, agree with the solver, and accept any right code."""

from fractions import Fraction

import pytest

from dicelib import hits
from dicelib.classroom import check
from dicelib.games import battle
from tests.notebooks import course


@pytest.fixture
def sizing_up():
    with course.running("07_sizing_up_a_fight") as (scope, _):
        yield scope


@pytest.fixture(scope="module")
def to_the_end():
    with course.running("08_fights_to_the_end") as (scope, _):
        yield scope


@pytest.fixture(scope="module")
def on_trial():
    with course.running("09_shortcuts_on_trial") as (scope, _):
        yield scope


def test_lesson_7s_pictures_grow_with_the_fight(sizing_up):
    chart = sizing_up["firepower"](attack=6, defenders=10, defense=2)
    assert chart.xlim[1] >= 50 and chart.ylim[1] > 10 * 5 / 6
    assert sizing_up["cloud"](attackers=12, defenders=9).data.sum().sum() == pytest.approx(1)

    sizing_up["on"] = lambda threshold: Fraction(11 - threshold, 10)
    assert sizing_up["cloud"](1, 4, 1, 5).data.loc[1, 1] == pytest.approx(0.7 * 0.6)


def test_lesson_8s_rounds_keep_all_the_chance_in_sight(to_the_end):
    chart = to_the_end["flow"](rounds=1, peasants=9, knights=6)
    assert chart.data.sum().sum() == pytest.approx(1)


def test_lesson_8s_flow_and_recursion_agree_with_the_solver(to_the_end):
    fight = (4, Fraction(1, 2), 3, Fraction(5, 6))
    water, result = to_the_end["reached"](*fight), battle.fight(*fight)
    assert sum(water[left, 0] for left in range(1, 5)) == to_the_end["win"](*fight)
    assert water[0, 0] == pytest.approx(result.draw)
    for left in range(1, 5):
        assert water[left, 0] == pytest.approx(result.attacker_losses.exactly(4 - left))


@pytest.mark.parametrize(
    ("function", "panel", "choice"),
    [
        ("more_hits", "rule_of_thirds", "more hits"),
        ("ties_split", "rule_of_thirds", "ties split"),
        ("to_the_end", "rule_of_thirds", "to the end"),
        ("points_off", "rule_of_thirds", "ties split"),
        ("square_rule", "trial", "square rule"),
        ("lead", "trial", "square rule"),
        ("strength", "trial", "square rule"),
        ("ratio_rule", "trial", "odds ratio"),
    ],
)
def test_lesson_9s_panels_use_a_redefined_function(on_trial, monkeypatch, function, panel, choice):
    before = on_trial[panel](choice)
    monkeypatch.setitem(on_trial, function, lambda *_: Fraction(1, 4))
    after = on_trial[panel](choice)
    assert after.caption != before.caption
    assert not after.data.equals(before.data)


def test_the_gamblers_share_of_the_coins_is_where_the_chance_ends_up(to_the_end):
    water = [0, 0, 1, 0, 0, 0]
    for _ in range(200):
        later = [water[0], 0, 0, 0, 0, water[5]]
        for coins in range(1, 5):
            later[coins - 1] += water[coins] / 2
            later[coins + 1] += water[coins] / 2
        water = later
    assert to_the_end["shares"] == pytest.approx({"a win": water[5], "ruin": water[0]})


def drawn_by_recursion(scope):
    def draw(attackers, p, defenders, q):
        if attackers == 0 or defenders == 0:
            return int(attackers == defenders)
        exits = scope["exits"](attackers, p, defenders, q)
        return sum(chance * draw(state[0], p, state[1], q) for state, chance in exits.items())

    return draw


def test_a_right_function_passes_however_it_was_found(to_the_end):
    binomial = to_the_end["binomial"]
    others = {
        "hits-or-fewer": lambda k, n, p: 1 - sum(binomial(j, n, p) for j in range(k + 1, n + 1)),
        "reroll-the-misses": lambda k, n, p: sum(
            binomial(first, n, p) * binomial(k - first, n - first, p) for first in range(k + 1)
        ),
        "expected-kills": lambda n, t, most: sum(map(hits(n, t).at_least, range(1, most + 1))),
        "fewest-to-outgun": lambda p, defenders, q: defenders * q // p + 1,
        "any-duel": lambda p, q: battle.fight(1, p, 1, q).win,
        "any-draw": drawn_by_recursion(to_the_end),
        "worst-miss": lambda pairs: 100 * max(abs(guess - truth) for guess, truth in pairs),
    }
    assert [name for name, function in others.items() if not check(name, function)] == []


def test_the_square_rule_does_not_beat_itself(on_trial):
    feedback = check("beat-the-square-rule", on_trial["square_rule"])
    assert not feedback
    assert "5.23 points" in feedback.message


@pytest.mark.parametrize(
    ("start", "slope", "fault"),
    [(0.52, 1, "high"), (0.45, 1, "low"), (0.48, 1.5, "sure"), (0.48, 0.7, "timid")],
)
def test_a_rule_that_falls_short_is_told_which_way_it_errs(on_trial, start, slope, fault):
    def rule(*fight):
        return min(max(start + slope * on_trial["lead"](*fight), 0), 1)

    feedback = check("beat-the-square-rule", rule)
    assert not feedback
    assert f"too {fault}" in feedback.message
