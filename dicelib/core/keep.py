"""Roll several dice and add up the best few, without listing the outcomes."""

from collections import Counter
from itertools import product, zip_longest
from math import comb, prod

from flint import fmpq_poly, fmpz

from dicelib.core import limits
from dicelib.core import polynomials as poly
from dicelib.core.budget import spend, spend_at_once
from dicelib.core.faces import weighted
from dicelib.core.series import Series


def best_plain(roll: Series, keep: int, count: int) -> Series:
    """Split on the worst face that is kept, and on how many dice are above it.

    The weights need not add up to 1: the result then adds up to their total ** count.
    """
    weights, dropped = roll.top.numer().coeffs(), count - keep
    bits = count * (poly.height(roll.top) + 2)
    spend(keep * bits**2 // 1_000)
    total, below = Series.term(0, 0), fmpz(0)
    for face, tied in enumerate(weights):
        if not tied:
            continue
        spend(bits**2 // 1_000)
        excess = fmpq_poly(roll.top.numer().right_shift(face + 1).left_shift(1))
        # `ways` counts the throws of the other dice: none above this face, and enough tied with it.
        ways, cases = (below + tied) ** dropped, fmpq_poly()
        too_many_below = below ** (dropped + 1)
        for others in range(dropped + 1, count + 1):
            ways = ways * (below + tied) - comb(others - 1, dropped) * too_many_below
            too_many_below *= tied
            cases = poly.times(cases, excess) + comb(count, others) * ways
        total += Series(cases, shift=(roll.shift + face) * keep)
        below += tied
    return Series(total.top / roll.top.denom() ** count, shift=total.shift)


def best_mixed(kinds: list[tuple[Series, int]], keep: int) -> Series:
    """For plain dice of several kinds, each with its count. Split on the worst face that is kept.

    It is this face if fewer than `keep` dice are above it, unless that holds for the face below.
    """
    weights = [(_weights(roll), count) for roll, count in kinds]
    low = min(roll.shift for roll, _ in kinds)
    faces = sorted({face - low for die, _ in weights for face in die})
    # One polynomial holds `keep` of them in a row: the sums of 0, 1, 2... dice above the face.
    width = keep * faces[-1] + 1
    bits = sum(count * int(roll.top.denom().bit_length()) for roll, count in kinds)
    steps = sum(min(count, keep) + 2 for _, count in kinds) + keep
    each_face = 8_000 * steps + keep * width * (bits + 64) * (len(kinds) + steps / 40)
    price = len(faces) * each_face
    # Long polynomials are wasted on faces that are few and far apart, as in {1000000, d4, d6}.
    rolls = prod(len(die) ** min(count, 30) for die, count in weights)
    if price > 4 * limits.WORK or price > 10_000_000 + 1_000 * rolls:
        return _best_by_hands([die for die, count in weights for _ in range(count)], keep)
    spend_at_once(price)
    dice = [(poly.shifted(fmpq_poly(r.top.numer()), r.shift - low), count) for r, count in kinds]
    total = fmpq_poly()
    for face, next_face in zip_longest(faces, faces[1:]):
        row = poly.ONE
        for die, count in dice:
            rest, above = die.truncate(face + 1)(1), die.right_shift(face + 1).left_shift(face + 1)
            own, sums = fmpq_poly(), poly.ONE
            for k in range(min(count + 1, keep)):
                own += (sums * (comb(count, k) * rest ** (count - k))).left_shift(k * width)
                sums *= above
            row = row.mul_low(own, keep * width)
        for k in range(keep):
            sums = row.right_shift(k * width).truncate(width)
            total += sums.left_shift((keep - k) * face)  # the other kept dice show this face
            if next_face is not None:
                total -= sums.left_shift((keep - k) * next_face)
    return Series(total / total(1), shift=low * keep)


def _weights(roll: Series) -> dict[int, int]:
    poly.pay_for_loop(len(roll.top), 0)
    counts = map(int, roll.top.numer().coeffs())
    return {face: weight for face, weight in enumerate(counts, roll.shift) if weight}


def _best_by_hands(dice: list[dict[int, int]], keep: int) -> Series:
    """Add the dice one at a time, remembering only the faces that are kept so far."""
    hands: Counter[tuple[int, ...]] = Counter({(): 1})
    for die in dice:
        bits = (hands.total() * sum(die.values())).bit_length()
        poly.pay_for_loop(len(hands) * len(die), 500 + 50 * keep + bits)
        before, hands = hands, Counter()
        for (hand, ways), (face, weight) in product(before.items(), die.items()):
            hands[tuple(sorted((*hand, face), reverse=True)[:keep])] += ways * weight
    totals: Counter[int] = Counter()
    for hand, ways in hands.items():
        totals[sum(hand)] += ways
    return weighted(totals)


def explodes_plainly(roll: Series) -> bool:
    """Whether one face explodes, and an exploded roll is never below an unexploded one."""
    if sum(roll.factors.values()) != 1:
        return False
    short, step = poly.deflated(roll.bottom)
    return bool(short.degree() == 1 and roll.top.degree() <= step)


def best_exploding(roll: Series, keep: int, count: int) -> Series:
    """Split on how many dice explode at once. When all do, the unknown is on both sides."""
    step = roll.bottom.degree()
    again = -roll.bottom[step]
    stop = Series(roll.top, shift=roll.shift)
    best = {n: roll**n for n in range(keep + 1)}
    for n in range(keep + 1, count + 1):
        cases = Series.term(0, 0)
        for burst in range(n):
            case = Series.term(step * min(burst, keep), comb(n, burst) * again**burst)
            if burst < keep:
                case *= best_plain(stop, keep - burst, n - burst)
            else:
                case *= Series.term(0, (1 - again) ** (n - burst))
            cases += case * best[burst]
        best[n] = cases / (Series.term(0) - Series.term(step * keep, again**n))
    return best[count]
