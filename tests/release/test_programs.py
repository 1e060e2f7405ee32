"""A program written against a release keeps working."""

import json
import re
from pathlib import Path

import pytest

from tests.release.conftest import RELEASES

BY_PLACE = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def keeps(old, new):
    """Whether every call that fits the old arguments fits the new ones, and means the same."""
    old_places, new_places = ([a[0] for a in side if a[1] in BY_PLACE] for side in (old, new))
    added = [argument for argument in new if argument not in old]
    return (
        new_places[: len(old_places)] == old_places
        and all(argument in new for argument in old)
        and all(default is not None or kind.startswith("VAR_") for _, kind, default in added)
    )


TN = ["tn", "POSITIONAL_OR_KEYWORD", None]
WILD = ["wild", "POSITIONAL_OR_KEYWORD", "6"]


@pytest.mark.parametrize(
    "new",
    [[TN], [WILD, TN], [TN, [*WILD[:2], "8"]], [TN, WILD, ["more", "KEYWORD_ONLY", None]]],
    ids=["dropped", "swapped", "new default", "new and required"],
)
def test_a_break_is_noticed(new):
    assert not keeps([TN, WILD], new)


def test_names_arguments_and_defaults_remain(release, today):
    script = Path(__file__).with_name("interface.py")
    old, new = (json.loads(checkout.python(script)) for checkout in (release, today))
    assert "dicelib.games.savage.chance" in old
    assert sorted(old.keys() - new.keys()) == []
    assert {name: new[name] for name in old if old[name] and not keeps(old[name], new[name])} == {}


def test_commands_and_flags_remain(release, today):
    commands = re.search(r"\{(.*?)\}", release.dicelib("--help"))[1].split(",")
    for words in [[], *([command] for command in commands)]:
        old, new = (re.findall(r"--[\w-]+", c.dicelib(*words, "--help")) for c in (release, today))
        assert set(old) <= set(new), words


# The first release had no notation.
@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda commit: commit[:7], indirect=True)
def test_programs_give_the_same_results(release, today):
    script = Path(__file__).with_name("results.py")
    old, new = (json.loads(checkout.python(script)) for checkout in (release, today))
    assert new == old
