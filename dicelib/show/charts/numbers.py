"""Whatever a reader hands to a chart, as a table of floats; and that table as text."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dicelib.core import limits
from dicelib.core.errors import DiceError, shown
from dicelib.core.formats import percent
from dicelib.show.tables import Table, table_of
from dicelib.show.texts import checksum, five_digits, is_number

_LONGEST_TEXT = 6_000


def numbers_of(data: Any, most: int = limits.CHART_POINTS, sort: bool = True) -> Table:
    """One column for each series. A gap is NaN."""
    try:
        table = table_of(data, sort)
        columns = [list(map(to_float, column)) for column in table.columns]
    except (TypeError, ValueError, OverflowError):
        raise DiceError(
            f"data must be a die, or a dict, Series or DataFrame of numbers, not {shown(data)}."
        ) from None
    size = sum(map(len, columns))
    if not 0 < size <= most:
        raise DiceError(f"data must hold from 1 to {most:,} numbers, not {size:,}.")
    if any(math.isinf(value) for column in columns for value in column):
        raise DiceError("data must hold finite numbers. Use NaN to leave a gap.")
    if any(is_number(key) and not math.isfinite(key) for key in table.index):
        raise DiceError("data has a key that is NaN or infinite. Drop it, or give it a name.")
    return replace(table, columns=columns)


def to_float(value: Any) -> float:
    """A fraction that is nearly 0 or 1 stays off them, so that it never reads as a certainty."""
    number = math.nan if value is None else float(value)
    if number in (0, 1) and 0 < value < 1:
        return math.nextafter(number, 0.5)
    return number


def is_die(data: object) -> bool:
    """A die, or anything that answers like one, such as a fight's losses."""
    return hasattr(type(data), "table")


def chances_of(die: Any, last: int | None) -> tuple[dict[int, float], float]:
    """The chance of each outcome up to `last`, and the chance of all that lie beyond."""
    if not hasattr(die, "_table_rows"):  # a reader's own kind of die
        table = die.table(last)
        return table["exactly"].to_dict(), table.attrs.get("beyond", 0)
    first, rows, beyond = die._table_rows(last)
    return {outcome: exactly for outcome, (exactly, _, _) in enumerate(rows, first)}, beyond


def with_tails(
    data: Any, xlim: tuple[float, float] | None, caption: str
) -> tuple[Any, str, dict[Any, float]]:
    """Dice as their chances up to the chart's end, a caption, and each one's chance beyond."""
    named = data if isinstance(data, Mapping) else {"value": data}
    dice = {name: die for name, die in named.items() if is_die(die)}
    if not dice:
        return data, caption, {}
    last = math.floor(xlim[1]) if xlim else None
    if last is None and len(dice) > 1:
        last = max(max(chances_of(die, None)[0]) for die in dice.values())
    charted, tails = {}, {}
    for name, die in dice.items():
        charted[name], tails[name] = chances_of(die, last)
        whose = f" of {name}" if named is data else ""
        if not charted[name]:
            caption += f" All{whose or ' of it'} lies beyond the chart."
        elif beyond := tails[name]:
            caption += f" Not shown: {percent(beyond)}{whose} lies beyond {max(charted[name])}."
    zeros = dict.fromkeys(sorted(set().union(*charted.values())) or [last or 0], 0.0)
    filled = {name: {**zeros, **chances} for name, chances in charted.items()}
    return {**named, **filled}, caption.strip(), tails


def numbers_text(table: Table) -> str:
    """The table's numbers, or a checksum of them when there are very many."""
    rows = [", ".join(map(str, table.names))]
    for name, *values in table.rows():
        rows.append(f"{five_digits(name)}: {' '.join(map(five_digits, values))}")
    text = "\n".join(rows)
    size = len(table.index) * len(table.names)
    return text if len(text) <= _LONGEST_TEXT else f"{size} numbers, {checksum(text)}"
