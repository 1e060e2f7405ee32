"""A heat map, drawn by matplotlib."""

import numpy as np
import numpy.typing as npt
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, QuadMesh
from matplotlib.colors import Normalize
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

from dicelib.show.charts.heatmap import Heatmap
from dicelib.show.diagrams import COLORS
from dicelib.show.drawing.frame import Frame, Scale
from dicelib.show.drawing.pictures import Floats, Painter
from dicelib.show.drawing.style import DIVERGING, FONT, INK, SEQUENTIAL, draw_numbers

_BOX = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
_LINES = ((COLORS[3], "-"), (INK, "--"), (COLORS[2], ":"), (COLORS[4], "-."))


class HeatmapPainter(Painter[Heatmap]):
    def _colormap(self) -> str:
        return DIVERGING if self.chart.diverging else SEQUENTIAL

    def _frame(self) -> Frame:
        chart = self.chart
        x, y = (
            Scale(label, (-0.5, len(names) - 0.5), tuple(map(str, names)), whole=True)
            for label, names in ((chart.x, chart.grid.names), (chart.y, chart.grid.index))
        )
        legend = tuple((name, *style) for name, style in zip(chart._lines(), _LINES, strict=False))
        colors = Scale(chart.scale, chart.limits, percent=chart.percent)
        return Frame(x, y, chart.height, legend, colors, self._colormap())

    def _draw_data(self, axes: Axes) -> list[Artist]:
        values = self.values
        rows, columns = values.shape
        colors = colormaps[self._colormap()](Normalize(*self.chart.limits)(values))
        corners = np.dstack(np.meshgrid(np.arange(columns + 1), np.arange(rows + 1))) - 0.5
        mesh = QuadMesh(corners, antialiased=False, facecolors=colors.reshape(-1, 4), linewidths=0)
        outline = _edges(self.chart.highlight)
        edges = LineCollection(outline, colors=INK, linewidths=2, zorder=3)
        edges.set(capstyle="projecting", clip_on=False)
        edges.set_path_effects([withStroke(linewidth=3.6, foreground="white", capstyle="butt")])
        artists: list[Artist] = [axes.add_collection(c, autolim=False) for c in (mesh, edges)]
        for (x, y), (color, style) in zip(self.chart._line_places(), _LINES, strict=False):
            line = Line2D(x, y, color=color, linewidth=2.5, zorder=4)
            line.set(linestyle=style, path_effects=[withStroke(linewidth=4, foreground="white")])
            artists.append(axes.add_line(line))
        if self.chart.labels:
            artists += self._draw_labels(axes, colors)
        return artists

    def _draw_labels(self, axes: Axes, colors: Floats) -> list[Artist]:
        values = self.values
        seen = ~np.isnan(values)
        across, up = np.array(axes.bbox.size) / values.shape[::-1] * 72 / axes.figure.dpi
        if min(across, up) < 8 or not seen.any():
            return []
        # The color scale has the percent sign, which leaves more room for the digits.
        texts = [self.chart.value_text(value).rstrip("%") for value in values[seen]]
        size = round(min(FONT, 0.7 * up, across / (0.72 * max(3, *map(len, texts)))), 1)
        places = [(column, row) for row, column in np.argwhere(seen)]
        dark = colors[seen][:, :3] @ (0.3, 0.59, 0.11) < 0.52
        numbers = draw_numbers(axes, texts, places, size, list(np.where(dark, "white", INK)))
        if not self.chart._lines():
            return [numbers]
        # A patch of the cell's own color under each number keeps a line from striking it out.
        patches = draw_numbers(axes, texts, places, size)
        patches.set_paths([Path(_BOX * (0.36 * size * len(text), 0.5 * size)) for text in texts])
        patches.set(facecolor=colors[seen], zorder=4.5)
        return [patches, numbers]


def _edges(chosen: npt.NDArray[np.bool_]) -> list[list[tuple[float, float]]]:
    """The borders between chosen cells and the rest."""
    padded = np.pad(chosen, 1)
    upright = np.argwhere(padded[1:-1, 1:] != padded[1:-1, :-1]) - 0.5
    level = np.argwhere(padded[1:, 1:-1] != padded[:-1, 1:-1]) - 0.5
    return [[(x, y), (x, y + 1)] for y, x in upright] + [[(x, y), (x + 1, y)] for y, x in level]
