"""A setup beside the one that the player has pinned."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from dicelib.show import Chart
from dicelib.show.charts.lines import Lines
from dicelib.show.charts.numbers import numbers_of
from dicelib_tools.calculators._parts.controls import Control, Value
from dicelib_tools.calculators._parts.odds import Odds
from dicelib_tools.calculators._parts.words import rounded


def compared(
    pinned: Odds, now: Odds, values: Iterable[tuple[Control, Value, Value]]
) -> tuple[Chart, list[str]]:
    """One chart of both, and the sentences. `values` has each control as pinned and as it is."""
    changes = [
        f"{control.title} from {control.text(before)} to {control.text(after)}"
        for control, before, after in values
        if before != after
    ]
    if not changes:
        return now.chart, ["This setup is pinned. Change something to compare."]
    shared = [figure for figure in now.figures if figure in pinned.figures]
    differences = [_difference(figure, pinned, now) for figure in shared]
    sentences = [
        f"Pinned: {pinned.headline}.",
        f"Changed: {'; '.join(changes)}.",
        *(differences or ["The two headlines count different things."]),
    ]
    return _together(pinned.summary or pinned.chart, now.summary or now.chart), sentences


def _difference(figure: str, pinned: Odds, now: Odds) -> str:
    gap = Fraction(now.figures[figure]) - Fraction(pinned.figures[figure])
    size = rounded(float(abs(gap)) * (1 if now.averages else 100), 2)
    if not float(size):
        return f"The {now.measure(figure)} is the same{', to two decimal places' if gap else ''}."
    amount = size if now.averages else f"{size} percentage points"
    return f"The {now.measure(figure)} is now {amount} {'higher' if gap > 0 else 'lower'}."


def _together(pinned: Chart, now: Chart) -> Chart:
    if pinned.x != now.x:
        return now
    before, after = pinned.grid.to_dict(), now.grid.to_dict()
    if len(before) == len(after) == 1:
        (old,), (new,) = before.values(), after.values()
        # A result that only one setup names is one that can't happen in the other.
        named = {row: 0.0 for row in [*new, *old] if isinstance(row, str)}
        series = {"Now": {**named, **new}, "Pinned": {**named, **old}}
    else:
        series = after | {f"Pinned {name}": column for name, column in before.items()}
    both = numbers_of(series)
    if isinstance(now, Lines):
        return replace(now, data=both, dashed=[*both.names[len(after) :]])
    return replace(now, data=both, highlight=[])  # type: ignore[call-arg]
