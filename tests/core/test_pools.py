"""face_by_face and best, against every roll."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicelib import (
    DiceError,
    Die,
    Outcomes,
    best,
    combine,
    d,
    face_by_face,
    highest,
    hits,
    together,
)
from dicelib.core import limits
from tests.core.properties import seeded
from tests.core.test_outcomes import shares

faces = st.lists(st.integers(-3, 5), min_size=1, max_size=4)


@seeded(80)
@given(st.lists(st.tuples(st.integers(0, 2), faces), min_size=1, max_size=3))
def test_a_step_hears_every_face_in_order_and_only_what_can_happen(pools):
    heard = set()

    def remember(story, face, *counts):
        heard.add(story := (*story, (face, counts)))
        return story

    every_face = sorted({face for _, die in pools for face in die}, reverse=True)
    stories = [
        tuple((face, tuple(hand.count(face) for hand in hands)) for face in every_face)
        for hands in product(*(product(die, repeat=count) for count, die in pools))
    ]
    found = face_by_face(remember, *((count, Die(die)) for count, die in pools), start=())
    assert found == shares(stories)
    assert heard == {story[: k + 1] for story in stories for k in range(len(story))}


def test_cases_that_reach_one_state_are_merged():
    def lead(total, face, ours, theirs):
        return total + face * (ours - theirs)

    assert face_by_face(lead, (7, d(6)), (5, d(8)), start=0).die() == 7 @ d(6) - 5 @ d(8)
    sixes = face_by_face(lambda n, face, count: n + count * (face == 6), (100, d(6)), start=0)
    assert sixes.die() == hits(100, 6)


def test_a_pool_of_named_faces():
    die = Outcomes(["skull", "skull", "shield"])
    widest = face_by_face(lambda most, face, count: max(most, count), (3, die), start=0)
    assert widest == together(die, die, die).map(lambda roll: max(Counter(roll).values()))


@seeded(120)
@given(st.lists(st.tuples(st.integers(1, 2), faces), min_size=1, max_size=3), st.data())
def test_the_best_of_mixed_dice(kinds, data):
    dice = [die for count, die in kinds for _ in range(count)]
    keep = data.draw(st.integers(0, len(dice)))
    totals = (sum(sorted(roll, reverse=True)[:keep]) for roll in product(*dice))
    assert best(keep, map(Die, dice)) == Die(totals)


def test_the_best_of_many_mixed_dice_agrees_with_a_rule_over_faces():
    def keep_ten(state, face, *counts):
        room, total = state
        taken = min(room, sum(counts))
        return room - taken, total + taken * face

    by_rule = face_by_face(keep_ten, (8, d(4)), (8, d(6)), start=(10, 0)).die(lambda s: s[1])
    assert best(10, [d(4), d(6)] * 8) == by_rule


def test_best_takes_numbers_and_the_endless_dice_that_it_can():
    assert best(2, d(6), d(8), 4) == combine(lambda a, b: a + b + 4 - min(a, b, 4), d(6), d(8))
    wild, trait = d(6).exploding(), d(8).exploding()
    assert best(1, wild, trait) == highest(wild, trait)
    assert best(2, wild, trait) == wild + trait
    assert best(2, wild, wild, wild) == wild.best(2, of=3)


def same(state, face, *counts):
    return state


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: face_by_face(same, start=0), "such as (5, d(6))"),
        (lambda: face_by_face(same, d(6), start=0), "such as (5, d(6))"),
        (lambda: face_by_face(same, 5, d(6), start=0), "such as (5, d(6))"),
        (lambda: face_by_face(same, (d(6), 5), start=0), "such as (5, d(6))"),
        (lambda: face_by_face(same, (-1, d(6)), start=0), "at least 0"),
        (lambda: face_by_face(same, (2, d(6).exploding()), start=0), "lowest(die, 50)"),
        (lambda: face_by_face(same, (2, Outcomes(["a", 1])), start=0), "an order"),
        (lambda: face_by_face(same, (2, d(6)), start=[]), "a tuple"),
        (lambda: face_by_face("max", (2, d(6)), start=0), "a function"),
        (lambda: face_by_face(lambda s, f, n: s, (2, d(6)), (1, d(4)), start=0), "4 arguments"),
        (lambda: face_by_face(lambda s, f, n: [n], (2, d(6)), start=0), "a tuple"),
        (lambda: face_by_face(same, (limits.SPAN, d(6)), start=0), "fewer dice"),
        (lambda: face_by_face(lambda n, f, c: n * n, (2, d(100)), start=3), "keeps growing"),
        (lambda: together(d(6), d(6)).map(lambda a, b: a > b), "one argument"),
        (lambda: d(10).pool(20, max), "face_by_face"),
        (lambda: best(3, d(6), d(8)), "at most 2"),
        (lambda: best(2), "best(2, d(6), d(8), d(10))"),
        (lambda: best(2, d(4), d(6).exploding(), d(8)), "lowest(die, 50)"),
        (lambda: best(500, [d(20), d(12)] * 500), "fewer dice"),
    ],
)
def test_a_refusal_names_what_would_work(call, advice):
    with pytest.raises(DiceError) as refusal:
        call()
    assert advice in str(refusal.value)


def test_a_rule_that_remembers_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "POOL_STATES", 500)
    with pytest.raises(DiceError, match=r"over 500 states.*only what matters"):
        face_by_face(lambda hand, face, count: (*hand, count), (10, d(10)), start=())


def test_faces_that_have_only_a_partial_order_keep_their_chances():
    die = Outcomes([frozenset("ab"), frozenset("b"), frozenset("c"), frozenset("d")])
    symbols = face_by_face(lambda total, face, n: total + n * len(face), (2, die), start=0)
    assert symbols == Outcomes({2: 9, 3: 6, 4: 1})


@pytest.mark.parametrize("keep", [2, 3, 4])
def test_the_best_of_dice_whose_faces_are_far_apart(keep):
    dice = [[0, 0, 9000], [0, 0, 9000], [-7, 1, 2], [5, 20_000], [3]]
    totals = (sum(sorted(roll, reverse=True)[:keep]) for roll in product(*dice))
    assert best(keep, map(Die, dice)) == Die(totals)
