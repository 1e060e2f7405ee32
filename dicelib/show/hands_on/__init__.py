"""Three pictures that a reader handles. One script draws them in Jupyter and on the site.

numbers.js   their arithmetic
parts.js     dice faces, buttons, and the bars that are dragged
paint.js, weights.js, loaded.js   one picture each; start.js chooses among them
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Any

from dicelib.core.inputs import whole
from dicelib.show.charts.bars import bars
from dicelib.show.charts.base import Chart
from dicelib.show.diagrams import Diagram, canvas, diagram

Rule = Callable[[int, int], object]  # of the red die and the blue die
_SQUARES = list(product(range(1, 7), repeat=2))


@dataclass(frozen=True)
class HandsOn:
    settings: dict[str, Any]  # for the script
    # It draws the picture for a notebook that has not been run. A web page never asks for that.
    still: Callable[[], Chart | Diagram]

    def _repr_mimebundle_(self, **_: Any) -> Any:
        from dicelib.show.hands_on.widget import live  # a web page has no widgets

        return live(self.settings, *self.still()._repr_mimebundle_())


def paint_event(
    task: str = "",
    goal: Rule | None = None,
    *,
    given: Rule | None = None,
    label: Rule | None = None,
) -> HandsOn:
    """The 36 rolls of two dice, to paint. `goal` is the event to find among those `given`."""
    rules = {"goal": goal, "given": given}
    squares = {name: rule and [bool(rule(*s)) for s in _SQUARES] for name, rule in rules.items()}
    labels = label and [str(label(*square)) for square in _SQUARES]
    title = task or "Paint any event, and see its chance"
    still = partial(_still_grid, title, labels or [""] * 36, squares["given"] or [True] * 36)
    return HandsOn({"picture": "paint", "title": title, "labels": labels} | squares, still)


def _still_grid(title: str, labels: list[str], possible: list[bool]) -> Diagram:
    figure, axes = canvas(height=4.2, title=title)
    centered: dict[str, Any] = {"ha": "center", "va": "center", "size": 13}
    for (red, blue), text, is_left in zip(_SQUARES, labels, possible, strict=True):
        axes.bar(blue, 0.9, width=0.9, bottom=red - 0.45, color="#e8e8e8")
        axes.text(blue, red, text if is_left else "×", **centered)
    for face in range(1, 7):
        axes.text(face, 0.2, str(face), **centered)
        axes.text(0.2, face, str(face), **centered)
    axes.text(3.5, -0.5, "Blue die", **centered)
    axes.text(-0.5, 3.5, "Red die", rotation=90, **centered)
    axes.set(aspect="equal", xlim=(-0.9, 6.5), ylim=(6.5, -0.9))
    return diagram(figure, caption="Run this cell to paint.")


def drag_weights(weights: Sequence[int] = (6,) * 6) -> HandsOn:
    """A die whose faces have these weights, to drag, over its mean and standard deviation."""
    whole("the number of weights", len(weights), 2, 12)
    return _die("weights", "Drag the bars, and watch the mean and the spread", weights)


def load_die(weights: Sequence[int] = (6,) * 6) -> HandsOn:
    """A d6 to load by dragging, and how often the chi-square test then catches it."""
    whole("the number of weights", len(weights), 6, 6)
    return _die("loaded", "Load this die. Can you get it past the test?", weights)


def _die(picture: str, title: str, given: Sequence[int]) -> HandsOn:
    weights = [whole("each weight", weight, 0, 20) for weight in given]
    total = whole("the total weight", sum(weights), 1)
    chances = {face: weight / total for face, weight in enumerate(weights, 1)}
    still = bars(chances, title=title, x="Face", caption="Run this cell to drag the bars.")
    return HandsOn({"picture": picture, "title": title, "weights": weights}, lambda: still)
