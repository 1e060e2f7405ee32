"""Check a reader's function on an exercise's cases. docs/contributing/lessons.md has the format."""

import io
import math
import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any

from dicelib.classroom.judging import Feedback, one_of
from dicelib.core.errors import shown
from dicelib.core.formats import fraction_text
from dicelib.core.inputs import exact

_OUR_CODE = "<exercise>"


@dataclass(frozen=True)
class Trial:
    """What came of one call."""

    result: Any = None
    error: Exception | None = None
    printed: str = ""


class CodingExercise:
    """An entry of a lesson's file. Its cases, starter and slips are Python of our own."""

    def __init__(self, entry: Mapping[str, Any]) -> None:
        self.entry = entry
        self.scope: dict[str, Any] = {"Fraction": Fraction}
        exec(compile(entry.get("setup", ""), _OUR_CODE, "exec"), self.scope)

    def judge(self, function: object) -> Feedback:
        name, cases = self.entry["function"], self.entry["cases"]
        if not callable(function):
            return Feedback("Not yet", f"Give check the function itself: {name}, with no brackets.")
        trials = {call: self._try(call, function) for call in cases}
        wrong = [call for call in cases if not self._gives(trials[call], self._value(cases[call]))]
        if not wrong:
            return self._passed(function)
        trial = trials[wrong[0]]
        if "ellipsis" in f"{shown(trial.result)} {trial.error}".lower():
            return Feedback("Your turn", "Put your code in place of the dots and run this cell.")
        right = self._value(cases[wrong[0]])
        text = _in_decimals if re.search(r"\d\.\d", cases[wrong[0]]) else _text  # as the case is
        report = _trouble(wrong[0], trial, right) or (
            f"{wrong[0]} gave {text(trial.result)}, but it should give {text(right)}."
        )
        if "starter" in self.entry and self._acts_as(self.entry["starter"], trials):
            # The cell may be untouched, or its edit may have made no difference.
            same = f"So far, {name} gives the same results as the code that you were given."
            return Feedback("Your turn", f"{same} {report} Change it and run this cell.")
        slips = self.entry.get("slips", {})
        named = [reply for slip, reply in slips.items() if self._acts_as(slip, trials)]
        return Feedback("Not yet", f"{report} {one_of(named)}" if named else report)

    def _passed(self, function: object) -> Feedback:
        if "score" not in self.entry:
            return Feedback("Right", f"It passes all {len(self.entry['cases'])} of our cases.")
        trial = self._try(self.entry["score"], function)
        if trial.error:
            return Feedback("Not yet", _trouble("Scoring your function", trial, right=None))
        good_enough, message = trial.result
        return Feedback("Right" if good_enough else "Not yet", message)

    def _value(self, code: str, **names: object) -> Any:
        return eval(compile(code, _OUR_CODE, "eval"), self.scope | names)

    def _try(self, call: str, function: object) -> Trial:
        with redirect_stdout(io.StringIO()) as printed:
            try:
                result = self._value(call, **{self.entry["function"]: function})
                result = list(result) if isinstance(result, Iterator | range) else result
            except Exception as error:
                return Trial(error=error)
        return Trial(result, printed=printed.getvalue())

    def _gives(self, trial: Trial, right: object) -> bool:
        return not trial.error and _same(trial.result, right, self.entry.get("within", 1e-12))

    def _acts_as(self, code: str, trials: Mapping[str, Trial]) -> bool:
        """A slip is known by what it does on every case, however it was written."""
        for call, trial in trials.items():
            ours = self._try(call, self._value(code))
            fails_alike = ours.error and type(ours.error) is type(trial.error)
            if not (fails_alike if ours.error else self._gives(trial, ours.result)):
                return False
        return True


def _same(given: Any, right: Any, within: float) -> bool:
    if isinstance(right, Real):
        given = given.item() if hasattr(given, "dtype") and not given.shape else given  # NumPy's
        slack = max(within, abs(float(right)) / 10**9)
        low, high = float(right) - slack, float(right) + slack
        return isinstance(given, Real) and bool(given <= high) and not given < low
    if isinstance(right, Mapping):  # in a table, an entry of 0 may be left out
        return isinstance(given, Mapping) and all(
            _same(given.get(key, 0), right.get(key, 0), within) for key in {*given, *right}
        )
    if isinstance(right, list | tuple):
        alike = isinstance(given, list | tuple) and len(given) == len(right)
        return alike and all(_same(*pair, within) for pair in zip(given, right, strict=True))
    return isinstance(given, type(right)) and bool(given == right)


def _trouble(call: str, trial: Trial, right: object) -> str:
    """Why a call gave no result, or "" if it gave one."""
    if error := trial.error:
        frames = traceback.extract_tb(error.__traceback__)
        here = _trouble.__code__.co_filename  # on the site, __file__ names a compiled copy
        theirs = [frame for frame in frames if frame.filename not in (here, _OUR_CODE)]
        if not theirs and isinstance(error, TypeError) and " argument" in str(error):
            return (
                f"Your function can't be called as in {call}. Python says: {error}. Keep the "
                "def line's arguments as the exercise gave them."
            )
        where = f" at the line “{theirs[0].line}”" if theirs and theirs[0].line else ""
        says = f"{type(error).__name__}: {str(error)[:200]}".removesuffix(".")
        return f"{call} stopped{where}. Python says: {says}."
    if trial.result is None and right is not None:
        if trial.printed:
            return f"{call} printed something, but returned nothing. Use return in place of print."
        return f"{call} returned nothing. Every way through your function must end at a return."
    return ""


def _text(value: object) -> str:
    """A result as the lessons show one."""
    return fraction_text(exact("result", value)) if _is_fractional(value) else _brief(value)


def _in_decimals(value: Any) -> str:
    return f"{float(value):.6g}" if _is_fractional(value) and abs(value) < 1e300 else _brief(value)


def _brief(value: object) -> str:
    """Inside a list or a table, a fraction has no decimal beside it."""
    if isinstance(value, Mapping):
        return "{" + _listed([f"{shown(key)}: {_brief(value[key])}" for key in value]) + "}"
    if isinstance(value, list):
        return "[" + _listed([_brief(item) for item in value]) + "]"
    if _is_fractional(value):
        number = exact("result", value)
        return str(number) if number.denominator < 10**6 else fraction_text(number)
    return shown(value)


def _listed(items: list[str]) -> str:
    return ", ".join(items[:40]) + (", …" if len(items) > 40 else "")


def _is_fractional(value: object) -> bool:
    return isinstance(value, Fraction) or (isinstance(value, float) and math.isfinite(value))
