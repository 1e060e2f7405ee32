"""What every chart shares: its data, labels and caption."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from dicelib.core.errors import DiceError, shown
from dicelib.core.formats import compact_percent, fixed
from dicelib.core.inputs import exact, whole
from dicelib.show.charts.numbers import numbers_of, numbers_text
from dicelib.show.tables import Table
from dicelib.show.texts import plain_value

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from dicelib.show.drawing.pictures import Bundle, Painter, Pixels

Ends = tuple[float, float]
Given = TypeVar("Given")


class WhenAsked(Generic[Given]):
    """A field that is kept as plain data until it is asked for, so that pandas need not load.

    From then on `vars(chart)` holds what `convert` gave, and so a reader's edits show in the chart.
    """

    def __init__(self, convert: Callable[[Any], Given]) -> None:
        self.convert = convert

    def __set_name__(self, _: type, name: str) -> None:
        self.name = name

    def __set__(self, chart: "Chart", value: object) -> None:
        vars(chart)[self.name] = value

    def __get__(self, chart: "Chart | None", _: type) -> Given:
        if chart is None:
            raise AttributeError(self.name)  # which tells `dataclass` that it has no default
        given = vars(chart)[self.name] = self.convert(vars(chart)[self.name])
        return given


def _as_frame(numbers: "Table | pd.DataFrame") -> "pd.DataFrame":
    return numbers.to_frame() if isinstance(numbers, Table) else numbers


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Chart(ABC):
    """Data with its labels and caption. It shows itself when it ends a cell."""

    data: "WhenAsked[pd.DataFrame]" = WhenAsked(_as_frame)
    title: str
    x: str
    y: str
    caption: str
    percent: bool
    digits: int
    height: float

    @property
    def grid(self) -> Table:
        """The numbers that are drawn, with any changes that were made to `data`."""
        kept = vars(self)["data"]
        return kept if isinstance(kept, Table) else numbers_of(kept)

    def figure(self) -> "Figure":
        """A new matplotlib figure of this chart, to tweak or save."""
        return self._painter().figure()

    def plain(self) -> dict[str, Any]:
        """The chart as JSON-ready data, with the text of each value. Nothing is drawn."""
        series = [
            {
                "name": str(name),
                "values": [plain_value(value) for value in column],
                "labels": ["" if math.isnan(value) else self.value_text(value) for value in column],
            }
            for name, column in zip(self.grid.names, self.grid.columns, strict=True)
        ]
        return {
            "kind": type(self).__name__.lower(),
            **self._fields("title", "x", "y", "caption", "percent", "height"),
            "index": [plain_value(name) for name in self.grid.index],
            "series": series,
        }

    def _fields(self, *names: str) -> dict[str, Any]:
        return {name: getattr(self, name) for name in names}

    def _alt_text(self) -> str:
        return f"{self.title or f'{self.y} by {self.x}'}. {self.caption}".strip()

    def _pixels(self) -> "Pixels":
        return self._painter().pixels()

    def _painter(self) -> "Painter[Any]":
        """What draws the chart. Only now is matplotlib loaded."""
        from dicelib.show.drawing import heatmap, plots

        painters: dict[str, Callable[[Any], Painter[Any]]] = {
            "Bars": plots.BarsPainter,
            "Lines": plots.LinesPainter,
            "Heatmap": heatmap.HeatmapPainter,
        }
        return painters[type(self).__name__](self)

    @abstractmethod
    def _extras(self) -> list[str]:
        """What is drawn besides `data`, as lines of text."""

    def value_text(self, value: float) -> str:
        """A value as it is printed on a bar or in a cell."""
        write = compact_percent if self.percent else fixed
        return write(exact("value", value), self.digits).replace("-", "−")

    def __repr__(self) -> str:
        parts = [self.title, self.caption, f"{self.y} by {self.x}", *self._extras()]
        return "\n".join([*filter(None, parts), numbers_text(self.grid)])

    def _repr_mimebundle_(self, **_: Any) -> "Bundle":
        from dicelib.show.drawing.pictures import DRAWING, cell_output

        with DRAWING:
            pixels = self._pixels().copy()
        return cell_output(pixels, self.caption, self._alt_text(), repr(self), chart=True)


def chart_fields(
    title: str, x: str, y: str, percent: bool, digits: int, height: float
) -> dict[str, Any]:
    if not 2 <= exact("height", height) <= 20:
        raise DiceError(f"height must be from 2 to 20 inches, not {shown(height)}.")
    return {
        "title": str(title),
        "x": str(x),
        "y": str(y),
        "percent": percent,
        "digits": whole("digits", digits, 0, 10),
        "height": float(height),
    }


def checked_ends(name: str, ends: Ends | None) -> Ends | None:
    if ends is None:
        return None
    if not isinstance(ends, tuple | list) or len(ends) != 2:
        raise DiceError(f"{name} must be a pair such as (0, 1), not {shown(ends)}.")
    low, high = (float(exact(name, end)) for end in ends)
    if low > high or (low == high and name != "xlim"):
        raise DiceError(f"{name} must go from low to high, not {shown(ends)}.")
    return low, high
