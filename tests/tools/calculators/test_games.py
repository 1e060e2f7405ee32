"""Each calculator, set through its controls as a player reads them, shows the right numbers."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from dicelib import DiceError, d, hits, parse, percent
from dicelib.games import battle, heroquest, oath, risk, savage, twilight, warhammer
from dicelib.games.twilight import UNITS, Unit
from dicelib_tools.calculators import CALCULATORS


def show(name, columns):
    """The answer as text, for columns that map labels to what the controls read."""
    controls = {(c.group, c.label): c for c in CALCULATORS[name].controls}
    values = {}
    for column, settings in columns.items():
        for label, wanted in settings.items():
            control = controls[column, label]
            by_text = {text: value for value, text in control.options.items()}
            values[control.name] = by_text[str(wanted)] if by_text else wanted
    answer = CALCULATORS[name].answer(values)
    index, series = answer["chart"]["index"], answer["chart"]["series"]
    show.bars = {one["name"]: dict(zip(index, one["values"], strict=True)) for one in series}
    show.labels, show.table = series[0]["labels"], answer["table"]
    return "\n".join([answer["headline"], *answer["sentences"]])


def chance_after(words, caption):
    return float(re.search(rf"{words} ([\d.]+)%", caption)[1]) / 100


def assert_fight(caption, fight, attackers, defenders):
    assert 0.01 < fight.win < 0.99  # or a miswired control might not show
    assert f"The attacker wins {percent(fight.win)}" in caption
    assert f"The defender wins {percent(fight.loss)}" in caption
    for side, losses, start in [
        ("Attacker", fight.attacker_losses, attackers),
        ("Defender", fight.defender_losses, defenders),
    ]:
        assert show.bars[side]["1"] == pytest.approx(losses.exactly(start - 1))
        assert sum(show.bars[side].values()) == pytest.approx(1)


def test_plain_battle():
    sides = {
        "Attacker": {"Units": 15, "Die": "d10", "Hits on": "7+"},
        "Defender": {"Units": 12, "Die": "d8", "Hits on": "4+"},
    }
    attack, defense = Fraction(4, 10), Fraction(5, 8)
    caption = show("battle", sides)
    assert_fight(caption, battle.fight(15, attack, 12, defense), 15, 12)
    assert f"you need {battle.needed(attack, 12, defense)} attackers" in caption
    caption = show("battle", sides | {"Both sides": {"Rounds": "3"}})
    assert_fight(caption, battle.fight(15, attack, 12, defense, rounds=3), 15, 12)


def test_an_average_that_ends_in_a_half_rounds_up():
    sides = {  # 1/4 and 3/20 of a hit
        "Attacker": {"Units": 1, "Die": "d4", "Hits on": "4+"},
        "Defender": {"Units": 1, "Die": "d20", "Hits on": "18+"},
        "Both sides": {"Rounds": "1"},
    }
    assert "loses 0.2 units, and the defender 0.3." in show("battle", sides)


def test_trait_roll():
    # Dale, Savage Worlds Dice Probabilities (insomnihack.com, 2013)
    extra = {"The roll": {"Target number": 10, "Wild die": "none"}}
    assert "succeed is 7/64" in show("savage-trait", extra)
    roll = {"Target number": 7, "Skill die": "d10", "Modifier": "−1", "Bennies": 2}
    roll["Wild die"] = "d8"
    wild = {"Bonus to the wild die only": "+3", "Critical failures": False}
    rules = {"wild_die": 8, "wild_modifier": 2, "bennies": 2, "critical_failures": False}
    *_, success, raised = show("savage-trait", {"The roll": roll, "Wild Card": wild}).splitlines()
    assert percent(savage.chance(7, 10, -1, **rules)) in success
    assert percent(savage.raise_chance(7, 10, -1, **rules)) in raised


@pytest.mark.parametrize("fumbles", [False, True])
def test_opposed_roll(fumbles):
    actor = {"Skill die": "d4", "Wild die": "d8", "Modifier": "+3"}
    both = {"Both sides": {"Critical failures": fumbles}}
    defender = {"Skill die": "d12", "Wild die": "none", "Modifier": "−1"}
    rules = {"wild_die": 8, "defender_wild_die": None, "critical_failures": fumbles}
    win = savage.opposed(4, 12, modifier=3, defender_modifier=-1, **rules)
    assert percent(win) in show("savage-opposed", {"Actor": actor, "Defender": defender} | both)


@pytest.mark.parametrize(("shaken", "over"), [(False, 4), (True, 0)])
def test_damage(shaken, over):
    hit = {"Strength die": "d10", "Weapon die": "d4", "Weapon dice": 2, "Modifier": "+2"}
    hit["The attack had a raise (+d6)"] = True
    target = {"Toughness": 17, "Already shaken": shaken}
    *_, wound, nothing = show("savage-damage", {"The hit": hit, "The target": target}).splitlines()
    total = parse("d10! + 2d4! + d6! + 2")
    assert percent(total.at_least(17 + over)) in wound
    assert percent(total.at_most(16)) in nothing


def test_risk():
    # Jason A. Osborne, Markov Chains for the RISK Board Game Revisited (2003), Table 3
    caption = show("risk", {"": {"Attacking armies": 8, "Defending armies": 5}})
    assert chance_after("attacker wins", caption) == pytest.approx(0.818, abs=0.0005)
    assert "you need 8 attacking armies" in caption  # his table has 0.736 for 7
    assert_fight(caption, risk.fight(8, 5), 8, 5)


SHIPS = ["Fighters", "Destroyers", "Cruisers", "Carriers", "Dreadnoughts", "War suns", "Flagships"]
NO_FLEET = dict.fromkeys([*SHIPS, "PDS"], 0)


def test_space_battle_as_published():
    # EBaalhuis/TI4_battle_sim@c139ca7, app/tests/misc/risk_direct_hit_attacker.py
    fleet = NO_FLEET | {"Fighters": 1, "Dreadnoughts": 1}
    attacker = fleet | {"Sustain damage before any loss": False}
    caption = show("twilight", {"Attacker": attacker, "Defender": fleet})
    assert chance_after("attacker wins", caption) == pytest.approx(0.37, abs=0.005)
    assert chance_after("destroyed", caption) == pytest.approx(0.14, abs=0.005)


# pgsandstrom/ti4calc@f730416, core/battleeffect/unitUpgrades.ts
UPGRADED = {
    "Fighter II": replace(UNITS["fighter"], combat=8),
    "Destroyer II": replace(UNITS["destroyer"], combat=8, barrage=6, barrage_dice=3),
    "Cruiser II": replace(UNITS["cruiser"], combat=6),
    "PDS II": replace(UNITS["pds"], space_cannon=5),
    "Infantry II": replace(UNITS["infantry"], combat=7),
}


@pytest.mark.parametrize("side", ["Attacker", "Defender"])
@pytest.mark.parametrize("upgrade", ["Fighter II", "Destroyer II", "Cruiser II", "PDS II"])
def test_upgrades_in_space(side, upgrade):
    fleet = NO_FLEET | {"Fighters": 4, "Destroyers": 2, "Cruisers": 3, "PDS": 1}
    columns = {"Attacker": fleet, "Defender": fleet} | {side: fleet | {upgrade: True}}
    plain = {"fighter": 4, "destroyer": 2, "cruiser": 3, "pds": 1}
    unit = UPGRADED[upgrade]
    better = plain | {unit.name: 0, unit: plain[unit.name]}
    fight = twilight.space_battle(*((better, plain) if side == "Attacker" else (plain, better)))
    assert_fight(show("twilight", columns), fight, 9, 9)


def test_flagships_and_orders_of_loss():
    columns = {
        "Attacker": NO_FLEET
        | {"Fighters": 3, "Carriers": 2, "War suns": 1, "Flagships": 1}
        | {"Lose first": "Carriers, war sun"},
        "Defender": NO_FLEET
        | {"Fighters": 2, "Dreadnoughts": 3, "Flagships": 2}
        | {"Lose first": "dread", "Sustain damage before any loss": False},
        "Attacker's flagship": {"Hits on": "5+", "Dice": 3, "Barrage": "8+", "Barrage dice": 4},
        "Defender's flagship": {"Sustain damage": False, "Space cannon": "9+", "Cannon dice": 3},
    }
    ours = Unit("flagship", 8, 5, 3, sustain_damage=True, barrage=8, barrage_dice=4)
    theirs = Unit("flagship", 8, 7, 2, space_cannon=9, space_cannon_dice=3)
    fight = twilight.space_battle(
        {"fighter": 3, "carrier": 2, "war_sun": 1, ours: 1},
        {"fighter": 2, "dreadnought": 3, theirs: 2},
        attacker_order=["carrier", "war_sun"],
        defender_order=["dreadnought"],
        defender_sustains_first=False,
    )
    assert_fight(show("twilight", columns), fight, 7, 7)


def test_advice_stops_at_the_pieces_in_the_box():
    def advice(add, **have):
        attacker = NO_FLEET | {"Cruisers": 2, "For 80%, add": add} | have
        columns = {"Attacker": attacker, "Defender": NO_FLEET | {"Dreadnoughts": 3}}
        return show("twilight", columns).splitlines()[-1]

    more = twilight.needed("cruiser", {"dreadnought": 3}, alongside={"cruiser": 2})
    assert advice("cruisers") == f"For an 80% chance to win, you need {more} more cruisers."
    assert advice("cruisers", Cruisers=1 + more).endswith("1 more cruiser.")
    assert advice("cruisers", Cruisers=2 + more) == "Your chance to win is 80% or more already."
    best = twilight.space_battle({"cruiser": 2, "carrier": 4}, {"dreadnought": 3}).win
    assert f"with 4 carriers in all, your chance to win is only {percent(best)}" in advice(
        "carriers"
    )
    assert advice("carriers", Carriers=4) == "You have no more carriers to add."


def test_an_unclear_name_in_the_order_of_loss_is_refused():
    with pytest.raises(DiceError, match="one of cruiser, carrier,"):
        show("twilight", {"Attacker": {"Lose first": "c"}})


def test_invasion_as_published():
    # pgsandstrom/ti4calc@8fbc1c1, core/index.test.ts
    attacker = {"Infantry": 3, "Mechs": 0, "Dreadnoughts": 3}
    defender = {"Infantry": 3, "Mechs": 0, "PDS": 1}
    caption = show("twilight-invasion", {"Attacker": attacker, "Defender": defender})
    assert chance_after("attacker wins", caption) == pytest.approx(0.316, abs=0.0104)


def test_invasion_with_every_kind_of_unit():
    columns = {
        "Attacker": {"Infantry": 2, "Mechs": 3, "Special units": 1, "Dreadnoughts": 2}
        | {"War suns": 1, "Infantry II": True, "For 80%, add": "infantry"},
        "Defender": {"Infantry": 7, "Mechs": 2, "Special units": 3, "PDS": 2, "PDS II": True},
        "Attacker's special unit": {"Hits on": "4+", "Dice": 3, "Sustain damage": False},
        "Defender's special unit": {"Dice": 1, "Space cannon": "9+", "Cannon dice": 2},
        "Attacker's flagship": {"Bombardment": "8+", "Dice": 2},
    }
    ours = Unit("special", 2, 4, 3, kind="ground")
    theirs = Unit(
        "special", 2, 7, kind="ground", sustain_damage=True, space_cannon=9, space_cannon_dice=2
    )
    flagship = Unit("flagship", 8, 7, bombardment=8, bombardment_dice=2)
    infantry = UPGRADED["Infantry II"]
    attacker = {infantry: 2, "mech": 3, ours: 1, "dreadnought": 2, "war_sun": 1, flagship: 1}
    defender = {"infantry": 7, "mech": 2, theirs: 3, UPGRADED["PDS II"]: 2}
    caption = show("twilight-invasion", columns)
    assert_fight(caption, twilight.invasion(attacker, defender), 6, 12)
    assert f"{twilight.needed(infantry, defender, alongside=attacker)} more infantry" in caption


def test_oath():
    # merrickbrown/oath-dice, src/data/scenarios/dd5/scenarios_dd5_adm-2.json (simulated)
    attacker = {"Warbands": 8, "Extra dice": "−2", "Must survive": 0}
    columns = {"Attacker": attacker, "Defender": {"Defense dice": 5, "Warbands": 2}}
    assert chance_after("You win", show("oath", columns)) == pytest.approx(0.8489, abs=0.0108)
    caption = show("oath", columns | {"Attacker": attacker | {"Must survive": 3}})
    assert f"left {percent(oath.chance(6, 5, attackers=8, defenders=2, survivors=3))}" in caption
    assert f"need {oath.needed(5, defenders=2, survivors=3)} warbands" in caption
    assert f"no more than {oath.cost(6, 5, defenders=2).quantile(0.5)} warbands" in caption


def test_warhammer_as_published():
    # loganmj/WarhammerCombatMathLibrary@27c407e, CombatMath_Test.cs: 6.6667 and 4.4444
    weapon = {"Weapons": 4, "Attacks each": "2", "Hits on": "2+", "Strength": 6}
    assert "6.67 hits and 4.44 wounds" in show("warhammer", {"Weapon": weapon})


@pytest.mark.parametrize("invulnerable", [None, 4])
def test_warhammer_with_every_ability(invulnerable):
    columns = {
        "Weapon": {"Weapons": 6, "Attacks each": "D3+1", "Hits on": "4+", "Strength": 5}
        | {"AP": "−3", "Damage": "D3"},
        "Target": {"Models": 4, "Toughness": 6, "Save": "2+", "Wounds each": 3}
        | {"Invulnerable": "4+" if invulnerable else "none", "Feel No Pain": "6+"},
        "Hit roll": {"Modifier": "−1", "Reroll": "ones", "Sustained Hits": "2"}
        | {"Lethal Hits": True},
        "Wound roll": {"Modifier": "+1", "Reroll": "failed", "Anti": "5+"}
        | {"Devastating Wounds": True},
    }
    to_hit = {"hit_modifier": -1, "reroll_hits": "ones", "sustained_hits": 2, "lethal_hits": True}
    to_wound = {"wound_modifier": 1, "reroll_wounds": "failed", "critical_wound": 5}
    one = warhammer.Weapon(d(3) + 1, 4, 5, 3, d(3), devastating_wounds=True, **to_hit, **to_wound)
    target = warhammer.Target(6, 2, 3, 4, invulnerable=invulnerable, feel_no_pain=6)
    slain = warhammer.attack(replace(one, attacks=6 @ d(3) + 6), target).slain
    caption = show("warhammer", columns)
    assert f"whole unit {percent(slain.at_least(4))}" in caption
    assert f"need {warhammer.needed(one, target)} of these" in caption


def test_heroquest():
    # Peter Collingridge, code-for-blog, maths-for-games/heroquest/combat.py: 1/9
    hero = {"Figure": "hero", "Defense dice": 2, "Body Points": 2}
    assert "hero falls 11.11%" in show(
        "heroquest", {"Attacker": {"Attack dice": 2}, "Defender": hero}
    )
    monster = {"Defense dice": 4, "Body Points": 3}
    caption = show("heroquest", {"Attacker": {"Attack dice": 5}, "Defender": monster})
    assert f"monster falls {percent(heroquest.damage(5, 4, 'monster').at_least(3))}" in caption
    assert f"need {heroquest.needed(4, 'monster', body=3)} attack dice" in caption


def test_the_formula():
    # The article "Savage Math": an unskilled hero reaches 8 a little over 12% of the time.
    dice = {"Skill die": "d4", "Skill modifier": "−2", "Wild modifier": "−2"}
    lines = show("target-number", {"The roll": {"Target number": 8}, "The dice": dice}).splitlines()
    assert lines[2] == "Skill d4 must total 10:  s = (4 × 3 − 9) / 4³ = 3/64"
    assert lines[4].endswith("= 3/64 + 1/12 − 3/64 × 1/12 = 97/768 ≈ 12.63%")
    assert sum(series[8] for series in show.bars.values()) == pytest.approx(97 / 768)


def test_a_whole_attack():
    columns = {
        "Attack roll": {"Skill die": "d10", "Modifier": "−1", "Wild die": "d8"},
        "Damage": {"Strength die": "d4", "Weapon die": "d12", "Weapon dice": 2, "Modifier": "+3"},
        "The target": {"Parry": 7, "Toughness": 11, "Vigor die, to soak": "d6"}
        | {"Already shaken": True},
    }
    rules = {"modifier": -1, "damage_modifier": 3, "wild_die": 8, "shaken": True, "soak_die": 6}
    result, text = savage.attack(7, 10, 11, [4, 12, 12], **rules), show("savage-attack", columns)
    assert f"wounds {percent(result.wounds.at_least(1))}" in text
    assert f"hit {percent(result.hit)}" in text and f"or not, {percent(result.shaken)}" in text
    assert show.bars["Chance"]["2 wounds"] == float(result.wounds.exactly(2))
    assert sum(show.bars["Chance"].values()) == pytest.approx(1)


def test_several_shots():
    assert "1.28 hits" in show("savage-shots", {"The shooter": {"Modifier": "−2"}})  # 983/768
    assert show.bars["Chance"][0] == 317 / 1536


def test_the_sentence_repeats_the_forces():
    text = show("risk", {"": {"Attacking armies": 25, "Defending armies": 8}})
    assert "99.89%" in text and "25 attacking armies against 8 defending" in text


def test_breaking_off_at_a_capital():
    rare = {"Break off when down to": 3, "Three defense dice (a variant)": True}
    fight, text = risk.fight(10, 10, stop_at=3, defense_dice=3), show("risk", {"": rare})
    assert f"breaks off {percent(fight.undecided)}" in text
    assert f"need {risk.needed(10, stop_at=3, defense_dice=3)} attacking" in text


def test_a_path():
    text = show("risk-path", {"": {"Attacking armies": 9, "Defending armies": "3,2 4, 1"}})
    assert f"path {percent(risk.path(9, [3, 2, 4, 1]).at_least(4))}" in text
    assert "need 15 attacking armies" in text
    assert risk.path(14, [3, 2, 4, 1]).at_least(4) < 0.8


def test_rare_options_in_space():
    fleet = NO_FLEET | {"Fighters": 2, "Dreadnoughts": 3, "PDS": 1}
    ours = {"Combat modifier": "+1", "Damaged dreadnoughts": 2}
    theirs = {"Combat modifier": "−1", "An extra cannon die": True, "PDS II": True}
    columns = {"Attacker": fleet | ours, "Defender": fleet | theirs}
    text = show("twilight", columns | {"Both sides": {"Retreat after round": 3}})
    damaged = replace(UNITS["dreadnought"], sustain_damage=False)
    fight = twilight.space_battle(
        {"fighter": 2, "dreadnought": 1, damaged: 2, "pds": 1},
        {"fighter": 2, "dreadnought": 3, replace(UPGRADED["PDS II"], space_cannon_dice=2): 1},
        attacker_modifier=1,
        defender_modifier=-1,
        rounds=3,
    )
    assert_fight(text, fight, 5, 5)
    assert f"retreat {percent(fight.undecided)}" in text and "Damaged dreadnoughts 2" in text


def test_an_extra_die_goes_to_the_best_bombardment():
    attacker = {"Infantry": 1, "Mechs": 0, "War suns": 1, "An extra bombardment die": True}
    text = show("twilight-invasion", {"Attacker": attacker, "Defender": {"Damaged mechs": 1}})
    war_sun = replace(UNITS["war_sun"], bombardment_dice=4)
    defender = {"infantry": 3, replace(UNITS["mech"], sustain_damage=False): 1, "pds": 1}
    assert_fight(
        text, twilight.invasion({"infantry": 1, "dreadnought": 1, war_sun: 1}, defender), 1, 4
    )


def test_an_invasion_of_a_planet_with_no_troops():
    attacker, defender = {"Infantry": 2, "Mechs": 0}, {"Infantry": 0, "Mechs": 0, "PDS": 2}
    text = show("twilight-invasion", {"Attacker": attacker, "Defender": defender})
    assert "Space cannon destroys every invader, so the defender keeps the planet, 25.00%" in text
    assert "Both" not in text


def test_warhammer_shows_thirty_models_and_no_false_certainty():
    weapon = {"Weapons": 40, "Attacks each": "5", "Strength": 8, "AP": "−4"}
    show("warhammer", {"Weapon": weapon, "Target": {"Models": 30, "Wounds each": 1}})
    assert list(show.bars["Chance"]) == list(range(1, 31))
    assert set(show.labels) == {">99%"} and max(show.bars["Chance"].values()) < 1


def test_several_weapons_against_a_tank():
    columns = {
        "Weapon": {"Weapons": 2, "Strength": 12, "AP": "−3", "Damage": "D6"},
        "Hit roll": {"Critical on": "5+", "Reroll": "non-critical", "Lethal Hits": True},
        "Third weapon": {"Weapons": 3, "Attacks each": "D3", "Hits on": "Torrent", "Damage": "3"},
        "Third weapon's wound roll": {"Anti": "4+"},
        "Target": {"Models": 1, "Toughness": 11, "Wounds each": 13}
        | {"In cover": True, "Damage reduction": 1},
    }
    fishing = {"critical_hit": 5, "reroll_hits": "non-critical", "lethal_hits": True}
    weapons = [
        warhammer.Weapon(4, 3, 12, 3, d(6), **fishing),
        warhammer.Weapon(3 @ d(3), None, 4, 1, 3, critical_wound=4),
    ]
    lost = warhammer.attack(weapons, warhammer.Target(11, 3, 13, cover=True, damage_reduction=1))
    text = show("warhammer", columns)
    assert text.startswith(f"The target loses {float(lost.damage.mean()):.2f} wounds on average")
    assert show.bars["Chance"][13] == float(lost.slain.exactly(1))


@pytest.mark.parametrize("again", [None, 7, 9, 10])
def test_a_success_pool(again):
    text = show("pool", {"Each die": {"Adds a die on": f"{again}+" if again else "never"}})
    assert f"3 successes or more {percent(hits(7, 8, 10, again).at_least(3))}" in text
    enough = int(re.search(r"need (\d+) dice", text)[1])
    fewer, more = (hits(n, 8, 10, again).at_least(3) for n in (enough - 1, enough))
    assert fewer < 0.8 <= more


def test_a_chance_of_exactly_80_percent_is_enough():
    text = show("pool", {"The pool": {"Successes needed": 1}, "Each die": {"Succeeds on": "3+"}})
    assert "For an 80% chance of 1 success or more, you need 1 die." in text


def test_a_pool_with_doubles_and_canceling_ones():
    rules = {"Succeeds on": "5+", "The top face counts twice": True}
    rules["Each 1 cancels a success"] = True
    text = show("pool", {"The pool": {"Dice": 4, "Die": "d6"}, "Each die": rules})
    score = d(6).pool(4, lambda faces: faces.count(5) + 2 * faces.count(6) - faces.count(1))
    assert f"or more {percent(score.at_least(3))}" in text
    assert f"outnumber the successes {percent(score.at_most(-1))}" in text
    assert f"score {float(score.map(lambda k: max(k, 0)).mean()):.2f} successes" in text


def test_typed_rolls_echo_their_reading():
    text = show("rolls", {"Rolls": {"Roll A": "4d6kh3", "Roll C": "d20"}})
    assert f"A is {parse('4d6kh3').description}." in text
    assert ["Mean", "12.24", "10.50"] in show.table
    assert ["Beats C", percent(d(6).best(3, of=4).beats(d(20))), ""] in show.table
    assert ["Ties with A", "", "5.00%"] in show.table
    assert show.bars["C: d20"][15] == 0.3


def test_a_wide_roll_is_charted_in_steps():
    assert "one total in every" in show("rolls", {"Rolls": {"Roll A": "d10000"}})
    assert show.bars["A: d10000"][15] == 0.9986 and len(show.bars["A: d10000"]) < 500


@pytest.mark.parametrize(
    ("name", "columns", "message"),
    [
        ("rolls", {"Rolls": {"Roll B": "2d"}}, "^Roll B: "),
        ("rolls", {"Rolls": {"Roll A": " "}}, "Type a roll"),
        ("risk-path", {"": {"Defending armies": "3, two"}}, "such as 3, 2, 4"),
        ("risk-path", {"": {"Defending armies": "3, 0"}}, "each with 1 to"),
        ("warhammer", {"Weapon": {"Damage": "d6!"}}, r"Damage \(Weapon\) must be a number"),
        ("warhammer", {"Weapon": {"Damage": ""}}, r"such as 2 or D6\+1"),
        ("warhammer", {"Weapon": {"Attacks each": "3d6"}}, "could make 360 attacks"),
    ],
)
def test_messages_are_in_a_players_words(name, columns, message):
    with pytest.raises(DiceError, match=message):
        show(name, columns)


def test_an_order_of_loss_may_name_a_unit_that_is_absent():
    text = show("twilight", {"Attacker": {"Lose first": "flagship"}})
    assert text.replace(" Attacker: Lose first flagship.", "") == show("twilight", {})


def test_a_weapon_that_is_set_up_but_not_fired_is_pointed_out():
    assert "second weapon is left out" in show("warhammer", {"Second weapon": {"Strength": 9}})
    assert "left out" not in show("warhammer", {})


def test_a_chart_of_exact_totals_says_what_it_leaves_out():
    text = show("rolls", {"Rolls": {"Roll A": "d4!"}, "Question": {"Chart": "exactly"}})
    beyond = 1 - sum(show.bars["A: d4!"].values())
    assert beyond > 0 and f"Not shown: {percent(beyond)} of A" in text


@pytest.mark.parametrize(
    ("name", "columns", "remark"),
    [
        ("pool", {"The pool": {"Die": "d6"}}, "A d6 never shows 8. Lower “Succeeds on”"),
        ("pool", {"Each die": {"Adds a die on": "11+"}}, "A d10 never shows 11"),
        ("twilight", {"Attacker": {"Damaged dreadnoughts": 3}}, "1 dreadnought, so 3 can't"),
        ("twilight", {"Attacker": NO_FLEET}, "has no ships"),
        ("twilight-invasion", {"Attacker": {"Infantry": 0, "Mechs": 0}}, "no ground forces"),
    ],
)
def test_settings_that_disagree_get_an_answer_and_a_remark(name, columns, remark):
    assert remark in show(name, columns)


def test_warhammer_says_when_devastating_wounds_could_not_wait():
    setup = {"weapons": 15, "damage": "D6", "devastating_wounds": True, "sustained_hits": "3"}
    setup |= {"weapons_2": 15, "damage_2": "2", "models": 10, "wounds": 12, "feel_no_pain": 5}
    calculator = CALCULATORS["warhammer"]
    starts = {control.name: control.start for control in calculator.all_controls}
    assert any("too large" in text for text in calculator.report(starts | setup).sentences)


def test_a_curve_leaves_a_gap_where_a_rule_was_simplified_without_a_word():
    heroquest = CALCULATORS["heroquest"]
    control = next(each for each in heroquest.controls if each.widget == "slider")

    def work(**values):
        return replace(heroquest.work(**values), simplified=values[control.name] > control.start)

    curve = replace(heroquest, work=work).report({"vary": control.name}).chart.data
    assert curve.index.max() > control.start == curve.dropna().index.max()
