"""The bar chart."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

from dicelib.show.charts.axes import AxesChart, Marks, axes_fields
from dicelib.show.charts.base import Chart, Ends, chart_fields
from dicelib.show.texts import plain_value


def bars(
    data: Any,
    *,
    title: str = "",
    x: str = "Outcome",
    y: str = "Chance",
    caption: str = "",
    xlim: Ends | None = None,
    ylim: Ends | None = None,
    highlight: Iterable[Any] = (),
    labels: bool = False,
    stacked: bool = False,
    marks: Marks | None = None,
    percent: bool = True,
    digits: int = 1,
    height: float = 3.6,
) -> Chart:
    """Bars for a die, a dict, a Series, or each column of a DataFrame or dict of dicts.

    `highlight` lists the bars to pick out, `labels` prints values on them, and `marks` maps a
    name to an (x, y) point.
    """
    return Bars(
        **axes_fields(data, caption, xlim, ylim, marks),
        **chart_fields(title, x, y, percent, digits, height),
        highlight=list(highlight),
        labels=labels,
        stacked=stacked,
    )


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Bars(AxesChart):
    highlight: list[Any]
    labels: bool
    stacked: bool

    def plain(self) -> dict[str, Any]:
        chosen = [plain_value(name) for name in self._chosen()]
        return super().plain() | self._fields("labels", "stacked") | {"highlight": chosen}

    def _chosen(self) -> list[object]:
        wanted = {name if isinstance(name, Hashable) else tuple(name) for name in self.highlight}
        return [name for name in self.grid.index if name in wanted]

    def _extras(self) -> list[str]:
        chosen = [str(name) for name in self._chosen()]
        return super()._extras() + ([f"highlighted: {' '.join(chosen)}"] if chosen else [])
