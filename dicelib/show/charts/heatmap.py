"""The heat map: a value for each pair of a column and a row."""

import math
from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dicelib.core import limits as bounds
from dicelib.core.errors import DiceError
from dicelib.core.inputs import is_from, whole
from dicelib.show.charts.base import Chart, Ends, WhenAsked, chart_fields, checked_ends
from dicelib.show.charts.numbers import numbers_of, numbers_text, to_float
from dicelib.show.tables import Table, is_keyed
from dicelib.show.texts import is_number, plain_value


def heatmap(
    data: Any,
    *,
    title: str = "",
    x: str = "",
    y: str = "",
    caption: str = "",
    limits: Ends | None = None,
    scale: str = "Chance",
    labels: bool = False,
    highlight: Any = None,
    line: Mapping[str, Any] | None = None,
    diverging: bool = False,
    percent: bool = True,
    digits: int = 0,
    height: float = 4.6,
) -> Chart:
    """A map of {x: {y: value}}, of {(x, y): value} or of a DataFrame. A gap is left blank.

    `limits` are the ends of the color scale, which `scale` names. `highlight` outlines cells: it
    is a test of a cell's value, or rows of True and False. `line` maps up to four names to a
    dict from x to y, or a list of (x, y) points.
    """
    columns = _by_column(data)
    grid = numbers_of(columns, bounds.HEATMAP_CELLS, sort=columns is not data)
    values = [0, *(value for column in grid.columns for value in column if not math.isnan(value))]
    reach = max(map(abs, values)) or 1
    low = -reach if diverging else min(values)
    whole("the number of lines", len(line or {}), high=4)
    return Heatmap(
        **chart_fields(title, x, y, percent, digits, height),
        data=grid,
        caption=str(caption),
        limits=checked_ends("limits", limits) or (float(low), float(reach)),
        labels=labels,
        highlight=_outlined(highlight, grid),
        line={str(name): _points(str(name), points) for name, points in (line or {}).items()},
        diverging=diverging,
        scale=str(scale),
    )


def _as_array(rows: Any) -> Any:
    import numpy as np

    return np.asarray(rows, bool)


def _as_series(lines: dict[str, Any]) -> dict[str, Any]:
    import pandas as pd

    return {
        name: pd.Series(points.columns[0], points.index) if isinstance(points, Table) else points
        for name, points in lines.items()
    }


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Heatmap(Chart):
    limits: tuple[float, float]
    labels: bool
    highlight: WhenAsked[Any] = WhenAsked(_as_array)  # noqa: RUF009
    line: WhenAsked[dict[str, Any]] = WhenAsked(_as_series)  # noqa: RUF009
    diverging: bool
    scale: str

    def plain(self) -> dict[str, Any]:
        chart = super().plain() | self._fields("limits", "scale", "labels", "diverging")
        outlined = self._outline()
        for column, series in enumerate(chart["series"]):
            series["highlight"] = [row[column] for row in outlined]
        chart["lines"] = [
            {"name": name, "x": [*map(plain_value, x)], "y": [*map(plain_value, y)]}
            for name, (x, y) in zip(self._lines(), self._line_places(), strict=True)
        ]
        return chart

    def _outline(self) -> list[list[bool]]:
        return [list(map(bool, row)) for row in vars(self)["highlight"]]

    def _lines(self) -> dict[str, Table]:
        return {name: _points(name, points) for name, points in vars(self)["line"].items()}

    def _line_places(self) -> list[tuple[list[float], list[float]]]:
        return [
            (_places(points.index, self.grid.names), _places(points.columns[0], self.grid.index))
            for points in self._lines().values()
        ]

    def _extras(self) -> list[str]:
        extras = [numbers_text(points) for points in self._lines().values()]
        if any(map(any, self._outline())):
            rows = ("".join(".#"[cell] for cell in row) for row in self._outline())
            extras.append(f"outlined: {' '.join(rows)}")
        return extras


def _by_column(data: Any) -> Any:
    """{(x, y): value} as {x: {y: value}}. Other data stays as it is."""
    if not isinstance(data, Mapping) or any(map(is_keyed, data.values())):
        return data
    if not all(isinstance(key, tuple) and len(key) == 2 for key in data):
        return data
    columns: dict[Any, dict[Any, Any]] = {}
    for (x, y), value in data.items():
        columns.setdefault(x, {})[y] = value
    return columns


def _outlined(highlight: Any, grid: Table) -> list[list[bool]]:
    rows = [values for _, *values in grid.rows()]
    if highlight is None:
        return [[False] * len(row) for row in rows]
    if callable(highlight):
        return [[not math.isnan(value) and bool(highlight(value)) for value in row] for row in rows]
    given = highlight.to_numpy() if is_from("pandas", "DataFrame", highlight) else highlight
    try:
        chosen = [[bool(cell) for cell in row] for row in given]
    except TypeError:
        chosen = []
    if isinstance(given, Mapping) or list(map(len, chosen)) != list(map(len, rows)):
        raise DiceError(
            f"highlight must be a function, or {len(rows)} rows of {len(grid.names)} values "
            "that are True or False."
        )
    return chosen


def _points(name: str, points: Any) -> Table:
    """A line's points, with x as the index. An x may come twice."""
    if isinstance(points, Table):
        return points
    pairs = list(points.items() if is_keyed(points) else points)
    if all(map(is_number, pairs)):  # the values of y alone, with x counting from 0
        pairs = list(enumerate(pairs))
    return Table([x for x, _ in pairs], [name], [[to_float(y) for _, y in pairs]])


def _places(values: list[Any], names: list[Any]) -> list[float]:
    """Where values fall among an axis's names. Numbers can fall between cells, or past the ends."""
    if len(names) < 2 or not all(map(is_number, names)):
        return [names.index(value) if value in names else math.nan for value in values]
    known, places = sorted(set(names)), []
    for value in map(float, values):
        after = bisect(known, value, lo=1, hi=len(known) - 1)  # the end cells' spacing carries on
        low, high = known[after - 1], known[after]
        share = (value - low) / (high - low)
        places.append(names.index(low) + share * (names.index(high) - names.index(low)))
    return places
