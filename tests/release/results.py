"""Print what small programs give on whichever dicelib is on the path, as JSON."""

import io
import json
from dataclasses import replace

import numpy as np
import pandas as pd

from dicelib import d, parse
from dicelib.classroom import read_rolls
from dicelib.show import bars, heatmap, lines, rolling


class Coin:
    """A reader's own kind of die."""

    def table(self, upto=None):
        return pd.DataFrame({"exactly": [0.25, 0.75]}).rename_axis("outcome")


def seen(chart):
    """All that a program can read from a chart's numbers."""
    axes = [[list(axis), list(axis.names), str(axis.dtype)] for axis in chart.data.axes]
    series = [one["values"] for one in chart.plain()["series"]]
    return [repr(chart), axes, series]


def group(text):
    return sorted(parse(text).weights().items())


PAIRS = pd.Series([0.25, 0.75], pd.MultiIndex.from_tuples([(1, 2), (2, 1)], names=["red", "blue"]))
GRID = pd.DataFrame({1: [0.1, 0.2], 2: [0.3, 0.4]})


def outlined_map():
    return heatmap(GRID, highlight=[[0, 1], [0, 1]], line={"even": pd.Series({1: 0, 2: 1})})


def bars_highlight():
    chart = bars(d(6), highlight=(5, 2))
    chart.highlight.append(1)
    return [chart.highlight, repr(chart)]


def map_highlight():
    chart = outlined_map()
    chart.highlight[0, 0] = True
    return [chart.highlight.shape, int(chart.highlight.sum()), repr(chart)]


def map_line():
    chart = outlined_map()
    chart.line["even"].loc[2] = 0.5
    return [chart.line["even"].to_dict(), repr(chart), chart.plain()["lines"]]


def equal_totals():
    rows = zip(range(1, 10), "361524413", "254631152", strict=True)
    text = "trial,Ann,Bo\n" + "\n".join(f"{trial},{ann},{bo}" for trial, ann, bo in rows)
    return read_rolls(io.StringIO(text), d(6)).counts.tolist()


PROGRAMS = {
    "two students' rolls with equal totals": equal_totals,
    "a large number in a group": lambda: group("{1000000,d4,d6}kl2"),
    "a large die in a group": lambda: group("{d4,d4,d6,d6,d8,d8,d10,d3000}kl2"),
    "far faces in a group": lambda: group("{1000*d6,1000*d8,1000*d10}kh2"),
    "a bar chart's highlight": bars_highlight,
    "lists to highlight": lambda: seen(bars(PAIRS, highlight=[[2, 1]])),
    "a map's highlight": map_highlight,
    "a map's line": map_line,
    "a replaced highlight": lambda: seen(replace(outlined_map(), highlight=np.eye(2, dtype=bool))),
    "named levels": lambda: seen(bars(PAIRS)),
    "named levels in a dict": lambda: seen(bars({"a": PAIRS, "b": PAIRS})),
    "intervals": lambda: seen(bars(pd.Series([0.5, 0.5], pd.interval_range(0, 2)))),
    "an object with a table": lambda: seen(bars(Coin())),
    "one beside a die": lambda: seen(lines({"coin": Coin(), "die": d(4)})),
    "one to roll": lambda: rolling(lambda: 1, Coin(), title="Coin", x="Side").plain()["chances"],
    "dicts with other keys": lambda: seen(bars({"a": {3: 0.5, 1: 0.5}, "b": {2: 1}})),
    "a map with other keys": lambda: seen(heatmap({"a": {3: 0.5, 1: 0.5}, "b": {2: 1}})),
    "Series with other keys": lambda: seen(bars({"a": pd.Series({"z": 1}), "b": {"y": 1}})),
    "a die beside a dict": lambda: repr(bars({"a": d(2), "b": {5: 0.5, 0: 0.5}})),
}

if __name__ == "__main__":
    print(json.dumps({name: program() for name, program in PROGRAMS.items()}, default=str))
