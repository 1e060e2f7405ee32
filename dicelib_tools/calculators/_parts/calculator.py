"""A calculator: its controls, and the function from their values to the odds."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from dicelib.core.errors import DiceError, shown
from dicelib_tools.calculators._parts.comparison import compared
from dicelib_tools.calculators._parts.controls import Control, Value, menu
from dicelib_tools.calculators._parts.odds import Odds
from dicelib_tools.calculators._parts.report import Report
from dicelib_tools.calculators._parts.varying import Setup, varied

_Given = Mapping[str, object] | None
_VIEWS = ("chart", "vary")  # these choose the picture, and are no part of a setup


@dataclass(frozen=True, repr=False)
class Calculator:
    """One calculator. What `describe` and `answer` give can be stored as JSON.

    `twins` pairs the controls that Swap sides exchanges, and `forces` names those to Clear.
    """

    name: str
    game: str
    title: str
    notes: Sequence[str]
    controls: Sequence[Control]
    work: Callable[..., Odds]
    twins: Mapping[str, str] = field(default_factory=dict)
    forces: Sequence[str] = ()

    @property
    def all_controls(self) -> list[Control]:
        """The game's controls, and the one that picks which of them to vary."""
        titles = {c.name: c.title for c in self.controls if c.options and c.name not in _VIEWS}
        options = {"none": "nothing (pick one)"} | titles
        return [*self.controls, menu("vary", "Vary", options, "none")]

    @property
    def shortcuts(self) -> dict[str, dict[str, str | int]]:
        """What each button does to some controls: gives them a number, or another one's value."""
        swaps = {**self.twins, **{right: left for left, right in self.twins.items()}}
        buttons: dict[str, Any] = {"Clear": dict.fromkeys(self.forces, 0), "Swap sides": swaps}
        return {label: changes for label, changes in buttons.items() if changes}

    def after(self, button: str, values: Setup) -> Setup:
        """The values that one of the `shortcuts` changes."""
        changes = self.shortcuts[button].items()
        return {name: values[new] if isinstance(new, str) else new for name, new in changes}

    def describe(self) -> dict[str, Any]:
        """The calculator's names, notes and controls."""
        *controls, vary = (control.describe() for control in self.all_controls)
        return {
            "name": self.name,
            "game": self.game,
            "anchor": self.game.lower().replace(" ", "-").replace("&", "and"),
            "title": self.title,
            "notes": list(self.notes),
            "controls": controls,
            "vary": vary,
            "shortcuts": self.shortcuts,
        }

    def read(self, given: _Given = None) -> dict[str, Value]:
        """Every control's value, checked. A control that is left out is at its start."""
        given = {} if given is None else given
        if not isinstance(given, Mapping):
            raise DiceError(f"A setup must map controls' names to values, not {shown(given)}.")
        controls = self.all_controls if "vary" in given else self.controls
        values = {c.name: c.read(given.get(c.name, c.start)) for c in controls}
        for name in given:
            if name not in values:
                raise DiceError(f"This calculator has no setting called {shown(name)}.")
        return values

    def changed(self, given: Mapping[str, object]) -> dict[str, Value]:
        """The values that differ from the start, which are all that a link has to store."""
        starts = {control.name: control.start for control in self.all_controls}
        return {name: value for name, value in self.read(given).items() if value != starts[name]}

    def report(self, given: _Given = None, pinned: _Given = None) -> Report:
        """The odds of a setup, compared with a `pinned` one if any."""
        values = self.read(given)
        vary = values.pop("vary", "none")
        odds = self.work(**values)
        setups, chart, comparison = {"": values}, odds.chart, list[str]()
        if pinned is not None:
            before, earlier = self._pinned(pinned, values, odds)
            changes = [(c, before[c.name], values[c.name]) for c in self.controls]
            chart, comparison = compared(earlier, odds, changes)
            if before | {vary: 0} != values | {vary: 0}:  # or the two curves would be one
                setups["Pinned: "] = before
        for control in self.controls:
            if control.name == vary:
                chart = varied(control, self.work, odds, setups)

        numbers = replace(chart.grid, row_heading=chart.x)
        if odds.counted and chart is odds.chart:
            numbers = odds.counted.table()
        setup, *details = odds.sentences
        sentences = [" ".join([setup, *self._folded_changes(values)]), *details, odds.advice()]
        table = [list(row) for row in odds.table]
        return Report(
            odds.headline, list(filter(None, sentences)), comparison, table, chart, numbers
        )

    def answer(self, given: _Given = None, pinned: _Given = None) -> dict[str, Any]:
        """The `report` as plain data."""
        return self.report(given, pinned).plain()

    def _pinned(self, pinned: _Given, values: Setup, odds: Odds) -> tuple[Setup, Odds]:
        try:
            before = self.read(pinned)
            before = {name: (values if name in _VIEWS else before)[name] for name in values}
            return before, odds if before == values else self.work(**before)
        except DiceError as error:
            raise DiceError(f"In the pinned setup: {error}") from None

    def _folded_changes(self, values: Setup) -> list[str]:
        """A game's sentence repeats what is in view. These name what is changed inside a fold."""
        by_group = defaultdict(list)
        for control in self.controls:
            if control.folded and control.said and values[control.name] != control.start:
                by_group[control.group or "Also"].append(control.phrase(values[control.name]))
        return [f"{group}: {'; '.join(phrases)}." for group, phrases in by_group.items()]

    def __repr__(self) -> str:
        return f"<Calculator {self.name!r}: {', '.join(c.name for c in self.controls)}>"
