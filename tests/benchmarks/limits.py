"""Try each public function at its limits, under the 1 GB memory cap of a Binder server.

Every call must answer within 10 s and 500 MB, or refuse within 1 s. Each runs in its own process,
forked after the imports, and is timed by CPU. Pass words to run only the calls that hold one.
"""

import multiprocessing
import os
import resource
import sys
import time
from typing import NamedTuple

from tests.benchmarks.fresh import DICELIB, header, row

# The cap is on address space, and each of NumPy's threads reserves some that it never uses.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
CAP, ANSWER_MB, ANSWER_SECONDS, REFUSAL_SECONDS = 2**30, 500, 10, 1

SETUP = """
import itertools, random, zipfile
from fractions import Fraction
import openpyxl
from dicelib import DiceError
from dicelib.classroom import check
from dicelib.core.limits import *
from dicelib.games.warhammer import Target, Weapon

HUGE = 1 << 3_000_000
RULES = dict(reroll_hits="failed", reroll_wounds="failed", lethal_hits=True,
             devastating_wounds=True, sustained_hits=3)
FLEET = dict(fighter=10, destroyer=5, cruiser=5, carrier=4, dreadnought=4, war_sun=2)
BIG_FLEET = {unit: 2 * count for unit, count in FLEET.items()}
def repeated(term, length=500): return "+".join([term] * ((length + 1) // (len(term) + 1)))
def asked(die): return repr(die), die.at_least(die.minimum + 50), die.quantile(0.9), die.table()
def gunship(dice): return twilight.Unit("gunship", 1, 5, dice, sustain_damage=True, barrage=5)
def lines(line, count): return io.StringIO(line * count)
def wide(columns):
    names = ",".join(f"die {k}" for k in range(columns))
    rows = [",".join(random.Random(row).choices("123456", k=columns)) for row in range(20)]
    return io.StringIO("\\n".join([names, *rows]))
def tally(count): return io.StringIO("face,count" + "".join(f"\\n{k},{count}" for k in range(1, 7)))
def workbook(rolls, padding=0):
    book, file, padded = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append([3])
    book.save(file)
    rows = b"<sheetData>" + b"<row><c><v>3</v></c></row>" * rolls + b"</sheetData>"
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(padded, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            start, found, rest = old.read(name).partition(b"<sheetData>")
            new.writestr(name, start + rows + rest.split(b"</sheetData>")[1] if found else start)
        new.writestr("padding", bytes(padding))
    return io.BytesIO(padded.getvalue())
def walk(ends, up=4, **more):
    step = lambda at, roll: at + (1 if roll >= up else -1)
    return repeat(d(6), step, start=ends // 2, until=lambda at: at in (0, ends), **more)
def tangle(states, roll):
    return repeat(roll, lambda at, r: hash((at, r)) % states, start=1, until=lambda at: at == 0)
def endless(roll, step, start=0): return repeat(roll, step, start=start, until=lambda at: False)
def widest(*pools): return face_by_face(lambda most, _, *n: max(most, *n), *pools, start=0)
def remembered(*pools): return face_by_face(lambda seen, *now: (*seen, now), *pools, start=())
def army(size, unit): return [1 / 6] * (size // 2) + [unit] * (size - size // 2)
def sorted_pair(pair): return min(pair), max(pair)
SYMBOLS = Outcomes([(0, 0), (1, 0), (1, 0), (2, 0), (0, 1), (0, 1), (1, 1), (0, 2)])
def waiting(attacks, wounds, models, **rules):
    weapons = [Weapon(attacks, 3, 5, 1, damage, **rules) for damage in (d(6), 2)]
    result = warhammer.attack(weapons, Target(4, 3, wounds, models, feel_no_pain=5))
    if result.note:  # the limit to find is that of the exact order
        raise DiceError(result.note)
    return result.damage
parse("d6")
"""

# These must answer with n at the limit, and refuse with n one past it.
AT_A_LIMIT = {
    "asked(d(n))": "SPAN",
    "Die(range(n))": "SPAN",
    "d(SPAN).reroll(range(2, n + 2))": "SPAN",
    "asked(Die([0, n]))": "SPAN",
    "asked(n * d(2))": "SPAN",
    "asked(d(6) + n)": "OUTCOME - 6",
    "asked(-n - d(6))": "OUTCOME - 6",
    "hits(3, 4, sides=n)": "SPAN",
    "hits(n, 1)": "SPAN",
    "Die({0: 1, 1: 2**n}).mean()": "FRACTION_BITS - 1",
    "d(6).sample(n, seed=1)": "SAMPLES",
    "x(6).sample(n, seed=1)": "SAMPLES",
    "percent(Fraction(1, 3), n)": "100",
    "parse('d6'.ljust(n))": "NOTATION_LENGTH",
    "parse('(' * n + 'd6' + ')' * n)": "NOTATION_DEPTH",
    "hits(3, 4, sides=n, again=n)": "SPAN",
    "d(1).pool(n, len)": "SPAN",
    "repr(Outcomes(range(n)))": "OUTCOMES",
    "together(d(1000), d(n)).map(sorted_pair).mean(max)": "OUTCOMES // 1000",
    "widest(*[(1, d(1))] * n)": "POOLS",
    "battle.mixed(army(n, 0.5), army(n, hits(2, 4)))": "BATTLE_UNITS",
    "battle.mixed(army(n, Die([0, 2])), army(n, hits(2, 6)), rounds=ROUNDS)": "BATTLE_UNITS",
    "repeat(d(n - 1), max, start=0, until=bool).length": "REPEAT_STATES",
    "repeat(d(1), int.__add__, start=0, until=lambda total: total == n)": "REPEAT_DISTANCE",
    "repeat(d(2), lambda *_: bytes(n - 33), start=0, until=bool)": "REPEAT_STATE_BYTES",
    "savage.shots(4, 12, n)": "SAVAGE_SHOTS",
    "savage.chance(n, SAVAGE_SIDES, -n, wild_die=3, bennies=BENNIES)": "SAVAGE_NUMBER",
    "savage.chance(4, n)": "SAVAGE_SIDES",
    "savage.outcomes(SAVAGE_NUMBER, 2, -SAVAGE_NUMBER, wild_die=3, bennies=n)": "BENNIES",
    "savage.raise_chance(SAVAGE_NUMBER, 3, raises=n, bennies=BENNIES)": "SAVAGE_NUMBER // 4",
    "savage.opposed(n, 12)": "SAVAGE_SIDES",
    "savage.damage(60, [12] * n, attack_raise=True)": "SAVAGE_DAMAGE_DICE",
    "savage.damage(n, [8, 6])": "SAVAGE_NUMBER",
    "battle.fight(n, 0.5, n, 0.4).attacker_losses.table()": "BATTLE_UNITS",
    "battle.fight(BATTLE_UNITS, 0.01, BATTLE_UNITS, 0.01, rounds=n)": "ROUNDS",
    "battle.fight(n, 0.3, n, 0.3, rounds=ROUNDS)": "BATTLE_UNITS",
    "battle.win_table(n, 0.5, n, 0.4)": "BATTLE_UNITS",
    "battle.needed(0.5, n, 0.4)": "BATTLE_UNITS",
    "battle.loss_estimate(5, 0.5, 5, 0.4, rounds=n)": "ROUNDS",
    "risk.throw(n, 2)": "3",
    "risk.fight(n, n).defender_losses.table()": "RISK_ARMIES",
    "risk.throw(3, n)": "3",
    "risk.fight(n, n, stop_at=5, defense_dice=3)": "RISK_ARMIES",
    "risk.path(RISK_ARMIES, [47] * n)": "RISK_TERRITORIES",
    "risk.path(RISK_ARMIES, [n])": "RISK_ARMIES",
    "risk.win_table(n, n)": "RISK_ARMIES",
    "risk.needed(n)": "RISK_ARMIES",
    "twilight.space_battle({'war_sun': n}, {'war_sun': n})": "FLEET_UNITS",
    "twilight.space_battle({gunship(n): FLEET_UNITS}, BIG_FLEET)": "UNIT_DICE",
    "twilight.space_battle(BIG_FLEET, BIG_FLEET, attacker_modifier=-2, defender_modifier=-2, "
    "rounds=n)": "ROUNDS",
    "twilight.invasion({'mech': n}, {'mech': n})": "FLEET_UNITS",
    "twilight.needed('war_sun', {'dreadnought': n})": "FLEET_UNITS",
    "oath.swords(n)": "OATH_ATTACK_DICE",
    "asked(oath.shields(n))": "OATH_DEFENSE_DICE",
    "oath.chance(OATH_ATTACK_DICE, OATH_DEFENSE_DICE, attackers=n)": "OATH_WARBANDS",
    "asked(oath.cost(n, OATH_DEFENSE_DICE, defenders=OATH_WARBANDS))": "OATH_ATTACK_DICE",
    "oath.needed(n, chance=0.6)": "OATH_DEFENSE_DICE",
    "oath.zero_loss_dice(n)": "OATH_DEFENSE_DICE",
    "warhammer.attack(Weapon(n, 3, 5, 1, d(6), **RULES), Target(4, 3, 3, 30))": "WARHAMMER_ATTACKS",
    "warhammer.attack(Weapon(200, 3, 5), Target(4, 3, 2, n))": "WARHAMMER_MODELS",
    "warhammer.attack(Weapon(20, 3, 5, 1, d(n)), Target(4, 3, n))": "WARHAMMER_WOUNDS",
    "warhammer.attack(Weapon(200, 3, 5, sustained_hits=n), Target(4, 3))": (
        "WARHAMMER_SUSTAINED_HITS"
    ),
    "warhammer.attack([Weapon(10, 3, 5, 1, d(6))] * n, Target(4, 3, 4, 30)).damage": (
        "WARHAMMER_WEAPONS"
    ),
    "warhammer.needed(Weapon(1, 3, 5, 2, d(3), **RULES), Target(4, 3, 2, n))": "WARHAMMER_MODELS",
    "asked(heroquest.damage(n, n, 'hero'))": "HEROQUEST_DICE",
    "heroquest.needed(n, 'hero', body=50)": "HEROQUEST_DICE",
    "read_rolls(workbook(n), d(6))": "WORKBOOK_CELLS // 2",
    "read_rolls(lines('3\\n', n), d(6)).test()": "ROLLS_CELLS - 1",
    "read_rolls(io.StringIO(('3,' + 'x' * 997 + '\\n') * (n // 1000) + ' ' * (n % 1000)), d(6))": (
        "ROLLS_BYTES"
    ),
    "read_rolls(wide(n), d(6))": "ROLLS_COLUMNS",
    "read_rolls(wide(n), d(10_000), sure_of_die=True)": "ROLLS_TABLE_CELLS // 10_000",
    "read_rolls(tally(n), d(6)).test()": "TALLY_COUNT",
}

MUST_ANSWER = [
    "asked(1000 @ d(6))",
    "asked(d(1000))",
    "asked(d(1000) @ d(6))",
    "asked(d(10).best(50, of=100))",
    "asked(x(10).best(10, of=20))",
    "x(4).at_least(10_000)",
    "highest(x(4), x(6)).at_least(10_000)",
    "asked(highest(map(x, [4, 6, 8, 10, 12, 20])))",
    "asked(highest(map(x, [20, 12, 10, 8, 6, 4])))",
    "asked(lowest(map(x, [4, 6, 8, 10, 12, 20])))",
    "asked(sum([d(6)] * 1000))",
    "asked(parse('1000d100'))",
    "asked(d(10).exploding(on=8).best(1, of=4))",
    "asked(highest([x(6)] * 50))",
    "d(100).exploding(on=96).beats(d(100).exploding(on=96))",
    "x(10).best(5, of=10).beats(x(10).best(4, of=8))",
    "asked(hits(100, 8, 10, again=8))",
    "asked(d(10).pool(10, lambda faces: max(map(faces.count, faces))))",
    "asked(d(6).pool(20, lambda faces: max(map(faces.count, faces))))",
    "asked(d(SPAN).given(lambda face: face % 3)), d(SPAN).std()",
    "widest((100, d(10)))",
    "50 @ SYMBOLS",
    "d(20).pool(3, lambda ours: d(20).pool(2, lambda theirs: ours > theirs))",
    "widest((10, d(20)), (10, d(20)))",
    "30 @ SYMBOLS + 20 @ SYMBOLS",
    "asked(best(20, map(d, [6, 6, 8, 8, 10, 10, 12] * 10)))",
    "waiting(20, 4, 10, **RULES)",
    "walk(200).length.mean()",
    "tangle(200, d(1000)).length.mean()",
    "d(6).beats(d(8), by=HUGE)",
    "d(6).at_most(HUGE), d(6).exactly(-HUGE)",
    *(
        f"asked(parse(repeated({term!r})))"
        for term in ["d6", "d100", "10d10", "100d6", "d6!", "4d6kh3", "10d6-10d8", "max(d8!,d6!)"]
    ),
    "parse(repeated('9d4+9d6+9d8+9d10+9d12+9d20'))",
    "battle.fight(300, 0.5, 300, 0.5)",
    "battle.fight(300, Fraction(1, HUGE), 300, Fraction(2, HUGE))",
    "battle.odds_ratio(10**15, 0.5, 10**15, 0.4), battle.balance_point(0.5, 10**15, 0.4)",
    "risk.fight(1000, 1000)",
    "twilight.space_battle(FLEET, FLEET)",
    "twilight.space_battle(BIG_FLEET, BIG_FLEET)",
    "twilight.needed('dreadnought', FLEET)",
    *(
        f"warhammer.attack(Weapon({attacks}, 3, 5, 1, d(6), **RULES), "
        "Target(4, 3, 12, 30, feel_no_pain=5))"
        for attacks in ["200", "d(200)", "33 @ d(6) + 2", "100 @ d(2)"]
    ),
    "warhammer.attack(Weapon(200, 3, 5, 1, d(6), **RULES), "
    "Target(4, 3, 12, 30, feel_no_pain=5)).damage",
    "warhammer.attack([Weapon(50, 3, 5, 1, d(6), **RULES)] * 4, "
    "Target(4, 3, 3, 30, feel_no_pain=5)).damage",
    "savage.attack(5, 12, 30, [12] + [10] * 5, soak_die=10)",
    "savage.successes(SAVAGE_NUMBER, 8)",
    "read_rolls(lines('3\\n', 200_000), d(6)).test()",
    "read_rolls(workbook(200_000), d(6))",
    "read_rolls(workbook(10, padding=WORKBOOK_BYTES - 100_000), d(6))",
    "check('unskilled-hero', HUGE)",
    "check('unskilled-hero', Fraction(1, HUGE))",
    "check('unskilled-hero', '9' * 10**7)",
]

MUST_REFUSE = [
    "10**15 @ x(2)",
    "hits(SPAN, 4)",
    "10**15 * x(6)",
    "d(6) + HUGE",
    "d(6) @ 10**15",
    "Die(itertools.count())",
    "d(6).map(lambda face: face * 10**9)",
    "d(6).best(2, of=10**15)",
    "x(6).worst(1, of=10**15)",
    "x(6).at_least(10**15)",
    "x(6).exactly(HUGE)",
    "x(6).reroll([10**15])",
    "x(6).table(10**9)",
    "x(6).quantile(1 - Fraction(1, 2**1_000_000))",
    "x(6).beats(x(8), by=10**15)",
    "x(6).beats(d(8), by=HUGE)",
    "lowest(x(6), 10**15)",
    "highest(x(1000), x(999))",
    "highest(itertools.repeat(d(6)))",
    "hits(SPAN, 8, 10, again=10)",
    "d(SPAN).pool(SPAN, sum)",
    "d(6).pool(3, lambda faces: HUGE)",
    "combine(max, itertools.repeat(d(6)))",
    "combine(max, [d(SPAN)] * 1000)",
    "d(20).pool(5, lambda ours: d(20).pool(5, lambda theirs: ours > theirs))",
    "d(20).pool(5, lambda ours: d(20).pool(2, lambda theirs: ours > theirs))",
    "Outcomes(itertools.count())",
    "together(itertools.repeat(d(6)))",
    "together([d(SPAN)] * 1000)",
    "SPAN @ SYMBOLS",
    "widest((SPAN, d(SPAN)))",
    "widest(*[(5, d(6))] * POOLS)",
    "remembered((20, d(20)))",
    "remembered((1, d(SPAN)))",
    "face_by_face(lambda n, *_: n * n, (2, d(100)), start=3)",
    "best(2, itertools.repeat(d(6)))",
    "best(2, d(SPAN), d(SPAN - 1), d(6))",
    "battle.mixed([d(SPAN)] * BATTLE_UNITS, itertools.repeat(0.5))",
    "endless(d(6), int.__add__)",
    "endless(d(1000), int.__add__)",
    "endless(d(6), max)",
    "endless(d(1), lambda *both: both)",
    "endless(d(6), lambda at, _: at * at, start=2)",
    "walk(4, rounds=10**15)",
    "percent(HUGE)",
    "parse(repeated('999d999', NOTATION_LENGTH))",
    "parse(repeated('99d6kh50*d6', NOTATION_LENGTH))",
    "parse('600d100+590d99')",
    "battle.needed(0.5, BATTLE_UNITS, 0.5, chance=1)",
    "risk.needed(RISK_ARMIES, chance=1)",
    "twilight.needed('dreadnought', BIG_FLEET, chance=1)",
    "oath.needed(OATH_DEFENSE_DICE, chance=1)",
    "heroquest.needed(HEROQUEST_DICE, chance=1)",
    "warhammer.needed(Weapon(1, 3, 5, 1, d(6), **RULES), Target(4, 3, 12, 50), chance=1)",
    "read_rolls(workbook(10, padding=WORKBOOK_BYTES), d(6))",
    "check('x' * 10**7, 1)",
]

# Only the budget of work stops these. n grows from the size given until the call is refused, and
# then closes in on the edge, where both the answers and the refusals take longest.
GROWING = {
    "asked(n @ d(6))": 6_000,
    "n @ d(100)": 400,
    "n @ d(1000)": 60,
    "asked(hits(n, 4))": 20_000,
    "asked(n @ x(6))": 300,
    "n @ d(6) + n @ d(8)": 1_000,
    "n @ d(6) == n @ d(6)": 3_000,
    "d(n) @ d(6)": 1_000,
    "d(n) @ x(6)": 100,
    "x(n) @ d(6)": 600,
    "d(10).best(n, of=2 * n)": 100,
    "d(n).worst(2, of=3)": 1_000,
    "x(10).best(n, of=2 * n)": 12,
    "x(6).best(1, of=n)": 40,
    "d(10).exploding(on=8).best(1, of=n)": 4,
    "d(n).exploding(on=n - 4).beats(d(n + 1).exploding(on=n - 2))": 300,
    "d(n).map(d)": 1_500,
    "hits(n, 8, 10, again=8).quantile(0.9)": 1_000,
    "hits(n, 8, 10, again=8).table()": 1_000,
    "d(10).pool(n, sum)": 12,
    "d(3).pool(n, sum)": 250,
    "d(n).pool(2, sum)": 1_200,
    "combine(max, d(n), d(n))": 1_000,
    "widest((n, d(10)))": 100,
    "widest((n, d(2)))": 1_000,
    "widest((3, d(n)))": 5_000,
    "widest((n, d(6)), (n, d(6)))": 15,
    "widest(*[(2, d(6))] * n)": 6,
    "remembered((n, d(10)))": 8,
    "n @ SYMBOLS": 50,
    "Outcomes(d(n)) + Outcomes(d(n))": 2_000,
    "Outcomes(d(n)).map(d)": 800,
    "best(n, map(d, [6, 8, 10, 12] * n))": 40,
    "best(2, d(n), d(n + 1), d(n + 2))": 600,
    "best(2, map(d, range(2, n)))": 80,
    "waiting(n, 3, 30, **RULES)": 30,
    "waiting(10, n, 3, devastating_wounds=True)": 20,
    "walk(n, up=5)": 600,
    "walk(n).length": 300,
    "walk(200, rounds=n)": 3_000,
    "tangle(n, d(100))": 300,
    "tangle(n, d(6)).length": 250,
    "repeat(d, lambda _, roll: roll, start=n, until=lambda at: at == 1).length": 120,
    "repeat(d(6), int.__add__, start=0, until=lambda total: total >= n).length": 1_000,
    "(n * x(6) + x(8)).table()": 400,
    "x(6).table(n)": 15_000,
    "x(6).at_least(n)": 200_000,
    "highest(x(4), x(6), x(8)).exactly(n)": 10_000,
    "x(6).beats(x(8), by=n)": 200_000,
    "(n @ x(6)).beats(n @ x(8))": 25,
    "highest(x(n), x(n + 1))": 25,
    "highest(x(k) for k in range(2, n))": 7,
    "highest(n @ d(6), n @ d(8))": 1_000,
    "parse('+'.join(f'{n}d{k}' for k in range(2, 30)))": 15,
    "parse('+'.join(f'd{k}!' for k in range(2, n))).table()": 20,
    "parse(f'd{n}*d{n}')": 200,
    "savage.opposed(n, n + 1, wild_die=n + 2, defender_wild_die=n + 3)": 5,
    "savage.opposed(8, 10, modifier=n)": 1_500,
    "savage.attack(5, 12, 30, [12] * n, soak_die=10)": 8,
    "savage.attack(5, n, 30, [n - 1, n - 2], soak_die=n - 3)": 10,
    "savage.shots(n, 8, 20)": 1_000,
    "warhammer.attack([Weapon(50, 3, 5, 1, d(6), **RULES)] * 4, "
    "Target(4, 3, n, 30, feel_no_pain=5)).damage": 3,
    "savage.damage(n, range(81, 101))": 2_000,
    "warhammer.attack(Weapon(d(n), 3, 5, 1, d(60), **RULES), Target(4, 3, 120, 50))": 100,
    "twilight.space_battle(f := {'fighter': n, 'destroyer': n, 'war_sun': n}, f, "
    "attacker_order=(o := ['war_sun', 'destroyer']), defender_order=o)": 9,
}

NAMES = {}
exec(DICELIB + SETUP, NAMES)


class Trial(NamedTuple):
    call: str
    ending: str  # "answered", "refused", or what went wrong
    seconds: float = 0
    megabytes: float = 0

    def fault(self, wanted):
        if self.ending not in wanted:
            return self.ending
        if self.seconds > (ANSWER_SECONDS if self.ending == "answered" else REFUSAL_SECONDS):
            return f"{self.ending} after {self.seconds:.2f} s"
        return f"took {self.megabytes:.0f} MB" if self.megabytes > ANSWER_MB else None


def run(call, n, pipe):
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (2 * ANSWER_SECONDS, 2 * ANSWER_SECONDS))
    start, ending = time.process_time(), "answered"
    try:
        eval(call, NAMES | {"n": n})
    except NAMES["DiceError"]:
        ending = "refused"
    except Exception as error:
        ending = f"raised {error!r}"[:200]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    pipe.send((ending, time.process_time() - start, peak))


trials, failures = [], []


def attempt(call, n=None, wanted=("answered", "refused")):
    """Run one call in its own process, record it, and say whether it was answered."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=run, args=(call, n, sender))
    process.start()
    process.join()
    result = receiver.recv() if receiver.poll() else [f"died with code {process.exitcode}"]
    trials.append(trial := Trial(call if n is None else f"{call}, n = {n:,}", *result))
    if fault := trial.fault(wanted):
        failures.append(trial)
        print(f"FAILED: {trial.call}: {fault}", flush=True)
    return trial.ending == "answered"


def find_edge(call, n):
    low = n // 2
    while attempt(call, n):
        low, n = n, 2 * n
    for _ in range(2):
        middle = (low + n) // 2
        low, n = (middle, n) if attempt(call, middle) else (low, middle)


def chosen(calls):
    return [call for call in calls if any(word in call for word in sys.argv[1:] or [""])]


def worst(what, candidates, field, unit):
    if trial := max(candidates, key=lambda trial: getattr(trial, field), default=None):
        row(what, unit.format(getattr(trial, field)), f"`{trial.call}`")


for call in chosen(AT_A_LIMIT):
    limit = eval(AT_A_LIMIT[call], NAMES)
    attempt(call, limit, wanted=["answered"])
    attempt(call, limit + 1, wanted=["refused"])
for call in chosen(MUST_ANSWER):
    attempt(call, wanted=["answered"])
for call in chosen(MUST_REFUSE):
    attempt(call, wanted=["refused"])
for call in chosen(GROWING):
    find_edge(call, GROWING[call])

answers, refusals = ([t for t in trials if t.ending == end] for end in ("answered", "refused"))
print(
    f"{len(trials)} calls: {len(answers)} answered, {len(refusals)} refused. "
    f"Failures: {len(failures)}.\n"
)
header("the worst", "figure", "call")
worst("slowest answer", answers, "seconds", "{:.2f} s")
worst("slowest refusal", refusals, "seconds", "{:.2f} s")
worst("peak memory", trials, "megabytes", "{:.0f} MB")
sys.exit(bool(failures))
