"""Bars and lines, drawn by matplotlib."""

from typing import TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator

from dicelib.show.charts.bars import Bars
from dicelib.show.charts.lines import Lines
from dicelib.show.diagrams import COLORS
from dicelib.show.drawing.frame import Frame, Scale, legend_of
from dicelib.show.drawing.pictures import Floats, Painter
from dicelib.show.drawing.style import FONT, INK, draw_numbers, text_shape
from dicelib.show.texts import is_number

Plot = TypeVar("Plot", bound=Bars | Lines)


class _AxesPainter(Painter[Plot]):
    def _numeric(self) -> bool:
        return all(map(is_number, self.chart.grid.index))

    def _places(self) -> Floats:
        """Where each row stands on the x axis."""
        if self._numeric():
            return np.array(self.chart.grid.index, dtype=float)
        return np.arange(len(self.values), dtype=float)

    def _x_scale(self, margin: float, most_ticks: int) -> Scale:
        places = self._places()
        low, high = self.chart.xlim or (places.min(), places.max())
        margin = margin or (high - low) / 50 or 0.5
        names = () if self._numeric() else tuple(map(str, self.chart.grid.index))
        whole = bool((places % 1 == 0).all())
        return Scale(
            self.chart.x, (low - margin, high + margin), names, whole=whole, most_ticks=most_ticks
        )

    def _y_scale(self, values: Floats, headroom: float, log: bool = False) -> Scale:
        """Without `ylim`, the axis ends on a round number, so that it seldom has to move."""
        values = values[values > 0] if log else values[~np.isnan(values)]
        if self.chart.ylim:
            low, high = self.chart.ylim
        elif log:
            low = 10 ** np.floor(np.log10(values.min(initial=0.1)))
            high = 10 ** np.ceil(np.log10(values.max(initial=1)))
        else:
            ends = values.min(initial=0) * headroom, values.max(initial=0) * headroom
            ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(*ends if any(ends) else (0, 1))
            low, high = ticks[0], ticks[-1]
            if self.chart.percent and values.max(initial=0) <= 1:
                high = min(high, 1)
        return Scale(self.chart.y, (float(low), float(high)), percent=self.chart.percent, log=log)

    def _draw_marks(self, axes: Axes) -> list[Artist]:
        artists: list[Artist] = []
        for label, (name, y) in self.chart.marks.items():
            named = not self._numeric() and name in self.chart.grid.index
            x = self.chart.grid.index.index(name) if named else name
            place = np.array([x, y], dtype=float)
            across, up = (axes.transScale + axes.transLimits).transform(place)
            if not (0 <= across <= 1 and -0.001 <= up <= 1.001):
                continue
            dot = Line2D(place[:1], place[1:], marker="o", markersize=9, color=INK, zorder=6)
            dot.set(markeredgecolor="white", clip_on=False)
            room = (1 - across) * axes.bbox.width / axes.figure.dpi  # inches to the right
            fits = room > 0.115 * len(label)
            text = axes.annotate(
                label,
                (place[0], place[1]),
                xytext=(8 if fits else -8, -16 if up > 0.9 else 7),
                textcoords="offset points",
                horizontalalignment="left" if fits else "right",
                annotation_clip=False,
                fontsize=FONT,
                fontweight="bold",
                color=INK,
                parse_math=False,
                path_effects=[withStroke(linewidth=3, foreground="white")],
                zorder=7,
            )
            artists += [axes.add_line(dot), text]
        return artists


class BarsPainter(_AxesPainter[Bars]):
    def _spacing(self) -> float:
        places = np.unique(self._places())
        whole = (places % 1 == 0).all()
        return 1.0 if whole or len(places) == 1 else float(np.diff(places).min())

    def _tops(self) -> Floats:
        values = np.nan_to_num(self.values)
        return np.asarray(values.cumsum(axis=1) if self.chart.stacked else values)

    def _frame(self) -> Frame:
        names = list(map(str, self.chart.grid.names))
        x = self._x_scale(0.6 * self._spacing(), most_ticks=30)
        y = self._y_scale(self._tops(), 1.08 if self.chart.labels else 1)
        return Frame(x, y, self.chart.height, legend_of(names, [""] * len(names)))

    def _draw_data(self, axes: Axes) -> list[Artist]:
        values, tops = np.nan_to_num(self.values), self._tops()
        rows, series = values.shape
        side_by_side = 1 if self.chart.stacked else series
        width = 0.82 * self._spacing() / side_by_side
        offsets = (np.arange(series) % side_by_side - (side_by_side - 1) / 2) * width
        middles = self._places()[:, None] + offsets
        left, right, bottoms = middles - width / 2, middles + width / 2, tops - values
        corners = np.stack([left, bottoms, left, tops, right, tops, right, bottoms], axis=-1)

        colors = np.tile(to_rgba_array(COLORS[:series]), (rows, 1, 1))
        picked = set(self.chart._chosen())
        chosen = np.array([name in picked for name in self.chart.grid.index])
        if series == 1:
            colors[chosen] = to_rgba_array(COLORS[1])
        elif self.chart.highlight:
            colors[~chosen, :, 3] = 1 / 3  # fade the others
        # An outline keeps a bar visible when it is thinner than a pixel.
        points = width * axes.bbox.width / np.ptp(axes.get_xlim()) * 72 / axes.figure.dpi
        drawn = values != 0
        shapes = PolyCollection(
            corners[drawn].reshape(-1, 4, 2),
            color=colors[drawn],
            linewidths=0.6 if points < 2 else 0,
        )
        artists = [axes.add_collection(shapes, autolim=False), *self._draw_marks(axes)]
        if self.chart.labels:
            heights = tops - values / 2 if self.chart.stacked else np.maximum(tops, 0)
            artists += self._draw_labels(axes, middles, heights, room=points / 0.85)
        return artists

    def _draw_labels(self, axes: Axes, x: Floats, y: Floats, room: float) -> list[Artist]:
        values = self.values
        (left, right), (low, high) = axes.get_xlim(), axes.get_ylim()
        seen = (left < x) & (x < right) & (y <= high) & ~np.isnan(values)
        if self.chart.stacked:
            seen &= values > (high - low) / 14
        if room < 12 or not seen.any():
            return []
        texts = [self.chart.value_text(value) for value in values[seen]]
        widest = max(2 * np.asarray(text_shape(text, 10).vertices)[:, 0].max() for text in texts)
        size = round(min(FONT - 1, 9 * room / widest), 1)
        places = list(zip(x[seen], y[seen], strict=True))
        if self.chart.stacked:
            return [draw_numbers(axes, texts, places, size, ["white"])]
        return [draw_numbers(axes, texts, places, size, lift=0.75 * size)]


class LinesPainter(_AxesPainter[Lines]):
    def _styles(self) -> list[str]:
        return ["--" if name in self.chart.dashed else "-" for name in self.chart.grid.names]

    def _frame(self) -> Frame:
        x = self._x_scale(0, most_ticks=16)
        y = self._y_scale(self.values, 1, self.chart.log)
        legend = legend_of(list(map(str, self.chart.grid.names)), self._styles())
        return Frame(x, y, self.chart.height, legend)

    def _draw_data(self, axes: Axes) -> list[Artist]:
        places, artists = self._places(), self._draw_marks(axes)
        (left, right), (low, high) = axes.get_xlim(), axes.get_ylim()
        # Shapes tell the series apart where colors don't.
        series = zip(self.values.T, self._styles(), COLORS, "osD^vPX*", strict=False)
        for values, style, color, shape in series:
            values = np.where(values > 0, values, np.nan) if self.chart.log else values
            line = Line2D(places, values, color=color, linewidth=2.2, markersize=4.5, zorder=3)
            line.set(linestyle=style, marker=shape if len(places) <= 40 and style == "-" else "")
            # A line along the edge, at 0% or 100%, is drawn whole unless it leaves the axes.
            outside = (values < low) | (values > high) | (places < left) | (places > right)
            line.set_clip_on(bool(outside.any()))
            artists.append(axes.add_line(line))
        return artists
