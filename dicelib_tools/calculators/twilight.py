"""The calculators of Twilight Imperium. Each control's name starts with its side."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from dicelib.core.errors import DiceError, shown
from dicelib.core.formats import percent
from dicelib.games import FightResult, twilight
from dicelib.games.twilight import UNITS, UPGRADES, Unit
from dicelib_tools.calculators._parts.controls import (
    Control,
    checkbox,
    group,
    menu,
    modifier,
    needing,
    slider,
    text_box,
    unsaid,
)
from dicelib_tools.calculators._parts.fights import fight_odds, no_attack, rounds_control, two_sided
from dicelib_tools.calculators._parts.odds import Odds
from dicelib_tools.calculators._parts.words import counted, has_80, listed

_RARE = "Rare options"
_SIDES = ("attacker", "defender")
_SHIPS = ("fighter", "destroyer", "cruiser", "carrier", "dreadnought", "war_sun")
# What one of each unit is called, what several are, and the most that a player can field.
_PIECES = {
    "fighter": ("fighter", "Fighters", 20),
    "destroyer": ("destroyer", "Destroyers", 8),
    "cruiser": ("cruiser", "Cruisers", 8),
    "carrier": ("carrier", "Carriers", 4),
    "dreadnought": ("dreadnought", "Dreadnoughts", 5),
    "war_sun": ("war sun", "War suns", 2),
    "flagship": ("flagship", "Flagships", 2),
    "pds": ("PDS", "PDS", 6),
    "infantry": ("infantry", "Infantry", 25),
    "mech": ("mech", "Mechs", 4),
    "special": ("special unit", "Special units", 8),
}
_D10_OR_NONE = needing([0, *range(10, 0, -1)])
# The stats of a player's own unit, named as the fields of a Unit are.
_STATS = [
    menu("combat", "Hits on", needing(range(10, 0, -1)), 7),
    slider("dice", "Dice", 1, 6, 2),
    checkbox("sustain_damage", "Sustain damage", True),
    menu("space_cannon", "Space cannon", _D10_OR_NONE, 0),
    slider("space_cannon_dice", "Cannon dice", 1, 6, 1),
    menu("barrage", "Barrage", _D10_OR_NONE, 0),
    slider("barrage_dice", "Barrage dice", 1, 6, 1),
]


class _Side:
    """One side's units and tactics, from its controls. `own` is the unit that it describes."""

    def __init__(self, name: str, settings: dict[str, Any], own: Unit) -> None:
        prefix = f"{name}_"
        mine = {k.removeprefix(prefix): v for k, v in settings.items() if k.startswith(prefix)}
        stats = {c.name: mine[c.name] for c in _STATS if c.name in mine}
        stats |= {roll: stats.get(roll) or None for roll in ("barrage", "space_cannon")}
        self.types = {**UNITS, own.name: replace(own, **stats)}
        self.types |= {k: unit for k, unit in UPGRADES.items() if mine.get(f"{k}_2")}
        self.counts: dict[str, int] = {k: mine[k] for k in _PIECES if k in mine}
        wanted: dict[str, int] = {k: mine.get(f"{k}_damaged", 0) for k in self.counts}
        self.damaged = {k: min(wanted[k], number) for k, number in self.counts.items()}
        self.remarks = [
            f"The {name} has {_pieces(number, k)}, so {wanted[k]} can't be damaged."
            for k, number in self.counts.items()
            if wanted[k] > number
        ]
        self.extra_die = mine["extra_die"]
        self.others: dict[Unit, int] = {}
        self.tactics = {
            f"{name}_sustains_first": mine["sustains_first"],
            f"{name}_order": [self._named(w) for w in mine["order"].split(",") if w.strip()],
            f"{name}_modifier": mine["modifier"],
        }

    def units(self, **more: int) -> Counter[Unit]:
        units = Counter(self.others)
        for k, number in self.counts.items():
            units[self.types[k]] += number + more.get(k, 0) - self.damaged[k]
            units[replace(self.types[k], sustain_damage=False)] += self.damaged[k]
        return units

    def add_extra_die(self, roll: str) -> None:
        """One more die for whichever unit makes this roll best, if the player has asked for it."""
        faces = [face for unit in +self.units() if (face := getattr(unit, roll))]
        if self.extra_die and faces:
            self.others[Unit("extra die", 0, None, kind="structure", **{roll: min(faces)})] = 1

    def size(self, *kinds: str) -> int:
        return sum(n for unit, n in self.units().items() if unit.kind in kinds)

    def __str__(self) -> str:
        return listed([_pieces(number, k) for k, number in self.counts.items() if number])

    def _named(self, word: str) -> str:
        """The unit that a typed word starts to name, so that "dread" and "War suns" both work."""
        names = [k for k in _PIECES if k in self.types]
        typed = " ".join(word.lower().replace("_", " ").split())
        found = [k for k in names if _PIECES[k][1].lower().startswith(typed)]
        if len(found) != 1:
            options = ", ".join(_PIECES[k][0] for k in found or names)
            raise DiceError(
                f"Lose first: which unit is {shown(word.strip())}? Type one of {options}, with "
                "commas between."
            )
        return found[0]


def _space_battle(reinforcement: str, rounds: int, **settings: Any) -> Odds:
    attacker, defender = (_Side(side, settings, Unit("flagship", 8, 7)) for side in _SIDES)
    attacker.add_extra_die("space_cannon")
    defender.add_extra_die("space_cannon")
    sizes = [side.size("ship", "fighter") for side in (attacker, defender)]
    if not sizes[0]:
        return no_attack("The attacker has no ships, so there is no battle. Add a ship.")
    rules = partial(twilight.space_battle, rounds=rounds or None)
    result, advice = _fight(rules, attacker, defender, reinforcement)
    return fight_odds(
        result,
        sizes,
        "ships",
        forces=f"{attacker} against {defender}.",
        advice=advice,
        remarks=attacker.remarks + defender.remarks,
        draw="Both fleets are destroyed" if sizes[1] else "Space cannon destroys the whole fleet",
        undecided="It comes to the retreat" if rounds else "Neither fleet can hit any more",
    )


def _invasion(
    reinforcement: str, rounds: int, flagship_bombards: int, flagship_dice: int, **settings: Any
) -> Odds:
    special = Unit("special", 2, 7, kind="ground")
    attacker, defender = (_Side(side, settings, special) for side in _SIDES)
    if flagship_bombards:
        ship = Unit("flagship", 8, 7, bombardment=flagship_bombards, bombardment_dice=flagship_dice)
        attacker.others[ship] = 1
    attacker.add_extra_die("bombardment")
    defender.add_extra_die("space_cannon")
    sizes = [side.size("ground") for side in (attacker, defender)]
    if not sizes[0]:
        return no_attack("The attacker has no ground forces to take the planet. Add an infantry.")
    rules = partial(twilight.invasion, rounds=rounds or None)
    result, advice = _fight(rules, attacker, defender, reinforcement)
    draw = "No ground forces are left" if sizes[1] else "Space cannon destroys every invader"
    return fight_odds(
        result,
        sizes,
        "ground forces",
        forces=f"{attacker} against {defender}.",
        advice=advice,
        remarks=attacker.remarks + defender.remarks,
        undecided="The fight is still going on",
        draw=f"{draw}, so the defender keeps the planet,",
    )


def _fight(
    rules: Callable[..., FightResult], attacker: _Side, defender: _Side, reinforcement: str
) -> tuple[FightResult, Callable[[], str]]:
    """The result, and advice on how many more of one unit give 80%."""

    def with_more(more: int) -> FightResult:
        units = attacker.units(**{reinforcement: more})
        return rules(units, defender.units(), **attacker.tactics, **defender.tactics)

    result = with_more(0)

    def advice() -> str:
        if reinforcement == "none":
            return ""
        if has_80(result.win):
            return "Your chance to win is 80% or more already."
        (one, _, most), many = _PIECES[reinforcement], _many(reinforcement)
        spare = most - attacker.counts[reinforcement]
        if not spare:
            return f"You have no more {many} to add."
        if not has_80(best := with_more(spare).win):
            return f"Even with {most} {many} in all, your chance to win is only {percent(best)}."
        more = bisect_left(range(spare), True, lo=1, key=lambda n: has_80(with_more(n).win))
        return f"For an 80% chance to win, you need {counted(more, f'more {one}', f'more {many}')}."

    return result, advice


def _pieces(number: int, unit: str) -> str:
    return counted(number, _PIECES[unit][0], _many(unit))


def _many(unit: str) -> str:
    return "PDS" if unit == "pds" else _PIECES[unit][1].lower()


def _of(side: str, *controls: Control, folded: str = "", title: str = "") -> list[Control]:
    named = (replace(control, name=f"{side}_{control.name}") for control in controls)
    return group(title or side.title(), *named, folded=folded)


def _forces(side: str, **starts: int) -> list[Control]:
    return _of(side, *(slider(k, _PIECES[k][1], 0, _PIECES[k][2], n) for k, n in starts.items()))


def _fleet(side: str, **starts: int) -> list[Control]:
    return _forces(side, **{k: starts.get(k, 0) for k in (*_SHIPS, "flagship", "pds")})


def _upgrades(side: str, *units: str) -> list[Control]:
    labels = {k: "PDS" if k == "pds" else k.capitalize() for k in units}
    return _of(side, *(checkbox(f"{k}_2", f"{labels[k]} II") for k in units), folded="Upgrades")


def _tactics(*reinforcements: str, start: str) -> list[Control]:
    options = {"none": "don't ask"} | {unit: _many(unit) for unit in reinforcements}
    advice = unsaid(menu("reinforcement", "For 80%, add", options, start))
    tactics = [
        checkbox("sustains_first", "Sustain damage before any loss", True),
        text_box("order", "Lose first"),
    ]
    return [
        *_of("attacker", *tactics, folded="Tactics"),
        *group("Attacker", advice, folded="Tactics"),
        *_of("defender", *tactics, folded="Tactics"),
    ]


def _rare(side: str, roll: str, *sturdy: str) -> list[Control]:
    return _of(
        side,
        modifier("modifier", "Combat modifier", -3, 3),
        checkbox("extra_die", f"An extra {roll} die"),
        *(slider(f"{k}_damaged", f"Damaged {_many(k)}", 0, _PIECES[k][2], 0) for k in sturdy),
        folded=_RARE,
    )


def _own(side: str, unit: str, stats: list[Control]) -> list[Control]:
    return _of(side, *stats, folded=f"{unit.capitalize()}s", title=f"{side.title()}'s {unit}")


_TACTICS = (
    "Each side spends every sustain damage first and then loses its cheapest units, unless you "
    "say otherwise under Tactics. There, “Lose first” takes names in order, such as “carrier, war "
    "sun”, and “For 80%, add” picks the unit that the advice is about."
)

_COUNTS = {f"{side}_{k}{end}" for side in _SIDES for k in _PIECES for end in ("", "_damaged")}

CALCULATORS = [
    two_sided(
        "twilight",
        game="Twilight Imperium",
        title="Space battle",
        notes=[
            "4th edition, without capacity, action cards or faction abilities. Space cannon fires "
            "first, then anti-fighter barrage, and then the ships fight. Give your flagship, or "
            "any other ship, its numbers under Flagships.",
            _TACTICS,
            "Fighter II and Destroyer II hit on 8, Cruiser II on 6 and PDS II on 5. Destroyer II "
            "also has a barrage of three dice that hit on 6. A combat modifier leaves barrage and "
            "space cannon alone. An extra die, as from Plasma Scoring, goes to the side's best "
            "cannon. Damaged ships are among those that you have counted.",
        ],
        controls=[
            *_fleet("attacker", destroyer=1, cruiser=2, dreadnought=1),
            *_fleet("defender", fighter=4, cruiser=1, carrier=1, pds=1),
            *_upgrades("attacker", "fighter", "destroyer", "cruiser", "pds"),
            *_upgrades("defender", "fighter", "destroyer", "cruiser", "pds"),
            *_tactics(*_SHIPS, start="cruiser"),
            *_own("attacker", "flagship", _STATS),
            *_own("defender", "flagship", _STATS),
            *_rare("attacker", "cannon", "dreadnought", "war_sun", "flagship"),
            *_rare("defender", "cannon", "dreadnought", "war_sun", "flagship"),
            *group("Both sides", rounds_control("Retreat after round", "never"), folded=_RARE),
        ],
        counts=_COUNTS,
        work=_space_battle,
    ),
    two_sided(
        "twilight-invasion",
        game="Twilight Imperium",
        title="Invasion",
        notes=[
            "Bombardment comes first, unless a PDS shields the planet; a war sun lifts the shield. "
            "Then the defender's space cannon fires, and the ground forces fight to the end. "
            "Under Special units you can describe a ground force of your own, and a flagship that "
            "bombards.",
            "Tactics and rare options work as in a space battle. Infantry II hits on 7. "
            "Ground combat has no retreat, so “Look after round” only shows how the fight "
            "stands by then.",
        ],
        controls=[
            *_forces("attacker", infantry=4, mech=1, special=0, dreadnought=1, war_sun=0),
            *_forces("defender", infantry=3, mech=1, special=0, pds=1),
            *_upgrades("attacker", "infantry"),
            *_upgrades("defender", "infantry", "pds"),
            *_tactics("infantry", "mech", start="infantry"),
            *_own("attacker", "special unit", _STATS[:3]),
            *_own("defender", "special unit", _STATS[:5]),
            *group(
                "Attacker's flagship",
                menu("flagship_bombards", "Bombardment", _D10_OR_NONE, 0),
                slider("flagship_dice", "Dice", 1, 6, 1),
                folded="Special units",
            ),
            *_rare("attacker", "bombardment", "mech", "special"),
            *_rare("defender", "cannon", "mech", "special"),
            *group("Both sides", rounds_control("Look after round", "the last"), folded=_RARE),
        ],
        counts=_COUNTS,
        work=_invasion,
    ),
]
