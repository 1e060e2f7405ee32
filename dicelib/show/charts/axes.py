"""What bars and lines share: values along one axis, and marked points."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from dicelib.core import limits
from dicelib.core.inputs import exact, whole
from dicelib.show.charts.base import Chart, Ends, checked_ends
from dicelib.show.charts.numbers import numbers_of, to_float, with_tails
from dicelib.show.texts import five_digits, plain_value

Marks = Mapping[str, tuple[Any, Any]]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class AxesChart(Chart):
    xlim: tuple[float, float] | None
    ylim: tuple[float, float] | None
    marks: dict[str, tuple[object, float]]
    beyond: dict[object, float]  # for each series that is a die, its chance past the last row

    def plain(self) -> dict[str, Any]:
        marks = [
            {"label": label, "x": plain_value(x), "y": plain_value(y)}
            for label, (x, y) in self.marks.items()
        ]
        chart = super().plain() | self._fields("xlim", "ylim") | {"marks": marks}
        for series, name in zip(chart["series"], self.grid.names, strict=True):
            if name in self.beyond:
                series["beyond"] = self.beyond[name]
        return chart

    def _extras(self) -> list[str]:
        return [
            f"{label} at {five_digits(x)}, {five_digits(y)}" for label, (x, y) in self.marks.items()
        ]


def axes_fields(
    data: Any, caption: str, xlim: Ends | None, ylim: Ends | None, marks: Marks | None
) -> dict[str, Any]:
    xlim = checked_ends("xlim", xlim)
    data, caption, beyond = with_tails(data, xlim, str(caption))
    table = numbers_of(data, sort=bool(beyond))  # only dice put the rows in order
    whole("the number of series", len(table.columns), high=limits.CHART_SERIES)
    points = {str(name): (x, to_float(y)) for name, (x, y) in (marks or {}).items()}
    for x, _ in points.values():
        if x not in table.index:
            exact("a mark's x, unless it is in the data's index,", x)
    ylim = checked_ends("ylim", ylim)
    return {
        "data": replace(table, row_heading="outcome") if beyond else table,
        "caption": caption,
        "xlim": xlim,
        "ylim": ylim,
        "marks": points,
        "beyond": beyond,
    }
