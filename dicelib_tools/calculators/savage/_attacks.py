"""Savage Worlds: the calculators for a whole attack, for damage alone, and for a burst."""

from fractions import Fraction

from dicelib.core.formats import chance_text, percent
from dicelib.games import savage
from dicelib_tools.calculators._parts.calculator import Calculator
from dicelib_tools.calculators._parts.controls import (
    Control,
    checkbox,
    group,
    menu,
    modifier,
    slider,
)
from dicelib_tools.calculators._parts.odds import Counted, Odds, chance_bars, results_chart
from dicelib_tools.calculators._parts.words import average, counted
from dicelib_tools.calculators.savage._traits import (
    DICE,
    DICE_OR_NONE,
    GAME,
    TN,
    roll_text,
    skill_controls,
    sum_text,
)

_WOUNDS = ["1 wound", "2 wounds", "3 wounds", "4+ wounds"]


def _attack(
    skill_die: int,
    modifier: int,
    wild_die: int,
    strength_die: int,
    weapon_die: int,
    weapon_dice: int,
    damage_modifier: int,
    parry: int,
    toughness: int,
    soak_die: int,
    shaken: bool,
) -> Odds:
    pool = _damage_dice(strength_die, weapon_die, weapon_dice)
    result = savage.attack(
        parry,
        skill_die,
        toughness,
        pool,
        modifier=modifier,
        damage_modifier=damage_modifier,
        wild_die=wild_die or None,
        shaken=shaken,
        soak_die=soak_die or None,
    )
    wounded = result.wounds.at_least(1)
    results = {"not shaken": 1 - result.shaken, "shaken": result.shaken - wounded}
    results |= {name: result.wounds.exactly(k) for k, name in enumerate(_WOUNDS, 1)}
    sentences = [
        f"{roll_text(skill_die, modifier, wild_die)} against Parry {parry}, then "
        f"{sum_text(pool, damage_modifier)} against Toughness {toughness}"
        f"{', already shaken' if shaken else ''}"
        f"{f', with a d{soak_die} to soak' if soak_die else ''}.",
        f"You hit {percent(result.hit)} of the time.",
        f"The target ends up shaken, wounded or not, {percent(result.shaken)} of the time.",
    ]
    chart = results_chart(results, good=_WOUNDS)
    figures = {"the attack wounds": wounded, "the target ends up shaken": result.shaken}
    return Odds(f"The attack wounds {percent(wounded)} of the time", figures, sentences, chart)


def _shots(tn: int, rate_of_fire: int, skill_die: int, modifier: int, wild_die: int) -> Odds:
    hits = savage.shots(tn, skill_die, rate_of_fire, modifier, wild_die=wild_die or None)
    roll = roll_text(skill_die, modifier, wild_die)
    sentences = [
        f"{counted(rate_of_fire, 'shot')} at {roll} against {tn}.",
        f"The chance of at least one hit is {chance_text(hits.at_least(1))}.",
    ]
    rows = range(rate_of_fire + 1)
    return Odds(
        f"You score {average(hits, 2)} hits on average",
        {"hits": hits.mean()},
        sentences,
        chance_bars({"Chance": {k: hits.exactly(k) for k in rows}}, "Shots that hit"),
        counted=Counted("Shots that hit", rows, {"Hits": hits}),
        averages=True,
    )


def _damage(
    strength_die: int,
    weapon_die: int,
    weapon_dice: int,
    damage_modifier: int,
    attack_raise: bool,
    toughness: int,
    shaken: bool,
) -> Odds:
    pool = _damage_dice(strength_die, weapon_die, weapon_dice)
    results = savage.damage(
        toughness, pool, damage_modifier, attack_raise=attack_raise, shaken=shaken
    )
    wounded = sum((results[name] for name in _WOUNDS), Fraction(0))
    sentences = [
        f"{sum_text(pool + [6] * attack_raise, damage_modifier)} against Toughness {toughness}"
        + (", already shaken." if shaken else "."),
        f"The chance of at least one wound is {chance_text(wounded)}.",
        f"The chance of no effect is {chance_text(results['no effect'])}.",
    ]
    chart = results_chart(results, good=_WOUNDS)
    figures = {"the hit wounds": wounded}
    return Odds(f"The hit wounds {percent(wounded)} of the time", figures, sentences, chart)


def _damage_dice(strength_die: int, weapon_die: int, weapon_dice: int) -> list[int]:
    return ([strength_die] if strength_die else []) + [weapon_die] * weapon_dice


def _damage_controls() -> list[Control]:
    return [
        menu("strength_die", "Strength die", DICE_OR_NONE, 8),
        menu("weapon_die", "Weapon die", DICE, 6),
        slider("weapon_dice", "Weapon dice", 1, 5, 1),
        modifier("damage_modifier", "Modifier", -6, 10),
    ]


_TOUGHNESS = slider("toughness", "Toughness", 1, 30, 6)
_SHAKEN = checkbox("shaken", "Already shaken")
_GUNS = (
    "For a gun, set the Strength die to none: 2d6 is a weapon die of d6 and 2 weapon dice. Take "
    "armor piercing off the Toughness yourself."
)

ATTACK = Calculator(
    "savage-attack",
    game=GAME,
    title="A whole attack",
    notes=[
        "From the attack roll to the wound. A raise on the attack adds a d6 to the damage. For "
        f"most shots, set the Parry to 4. {_GUNS}",
        "If the target is a Wild Card who will soak, set its Vigor die. Each success and raise "
        "removes a wound, and removing them all ends Shaken.",
    ],
    controls=[
        *group("Attack roll", *skill_controls()),
        *group("Damage", *_damage_controls()),
        *group(
            "The target",
            slider("parry", "Parry", 1, 24, 5),
            _TOUGHNESS,
            menu("soak_die", "Vigor die, to soak", DICE_OR_NONE, 0),
            _SHAKEN,
        ),
    ],
    work=_attack,
)

DAMAGE = Calculator(
    "savage-damage",
    game=GAME,
    title="Damage",
    notes=[f"One hit, before any Soak roll. {_GUNS}"],
    controls=[
        *group(
            "The hit", *_damage_controls(), checkbox("attack_raise", "The attack had a raise (+d6)")
        ),
        *group("The target", _TOUGHNESS, _SHAKEN),
    ],
    work=_damage,
)

SHOTS = Calculator(
    "savage-shots",
    game=GAME,
    title="Several shots",
    notes=[
        "One skill die for each shot, and the wild die may replace one of them. Put Recoil in the "
        "modifier. Nothing hits if the wild die and more than half of all the dice show a 1."
    ],
    controls=[
        *group("The burst", TN, slider("rate_of_fire", "Rate of fire", 1, 6, 3)),
        *group("The shooter", *skill_controls()),
    ],
    work=_shots,
)
