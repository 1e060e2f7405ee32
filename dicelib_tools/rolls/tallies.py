"""Find a tally: try each line that may list faces, and weigh that reading against raw rolls."""

from collections import Counter, defaultdict
from math import inf, lgamma

from dicelib.core import limits
from dicelib.core.errors import DiceError
from dicelib_tools.rolls.cells import Rows
from dicelib_tools.rolls.derived import Table, leave_out_derived
from dicelib_tools.rolls.faces import labeled_faces, unlabeled_faces
from dicelib_tools.rolls.lines import Line, Question, Reading, listing
from dicelib_tools.rolls.odds import as_counts, as_rolls
from dicelib_tools.rolls.words import BLANK_SHEET, COUNT, FACE, LABEL, ROLL, WHO

_RAW, _DOUBT, _TALLY = range(3)
_SURE = 7.0  # log odds of about 1,000 to 1


def find_tally(rows: Rows, die: dict[int, float], *, told: bool, picked: bool) -> Reading | None:
    """The best reading as a tally, with a question if it is in doubt. None means raw rolls."""
    columns = defaultdict(list)
    for row in rows:
        for cell in row:
            columns[cell.column].append(cell)
    finalists: list[_Guess] = []
    unlabeled: list[_Guess] = []
    numbered = False
    for across, cells in ((False, [columns[i] for i in sorted(columns)]), (True, rows)):
        grid = [Line.of(line, across=across) for line in cells[: limits.ROLLS_COLUMNS + 20]]
        labeled = [_Guess(*found, die, picked) for found in labeled_faces(grid, die)]
        # Of two lines that could as well be the faces, the first numbers the rows.
        finalists += sorted(labeled, key=lambda guess: guess.rank)[-1:]
        numbered |= told and any(guess.faces.in_order for guess in labeled)
        unlabeled += [_Guess(*found, die, picked) for found in unlabeled_faces(grid, die)]
    # Faces that are written down, even another die's, come before faces that are not.
    if not numbered and not any(guess.verdict for guess in finalists):
        finalists += unlabeled
    finalists.sort(key=lambda guess: (guess.rank, guess.odds))
    if not finalists or (finalists[-1].verdict == _RAW and not told):
        return None
    best = finalists.pop()
    if best.verdict == _DOUBT and not told:
        which = f"its numbers may count the die's {len(die)} outcomes, from the lowest up"
        if best.labeled:
            which = f"{listing([best.faces])} may hold faces, a running number or rolls"
        doubt = f"source could be a tally or raw rolls: {which}."
        advice = 'Check the die, and set layout to "tally" or "rolls".'
        best.reading.question = Question("layout", doubt, advice)
    tied = any(other.rank == best.rank and other.odds > best.odds - 3 for other in finalists)
    if not best.labeled and best.verdict != _TALLY:
        tied = told and (len(unlabeled) > 1 or best.form == "some")
    if tied and best.complete:
        raise DiceError(
            "source doesn't show which count goes with which face. "
            "Write the faces above the counts, and a name beside each student's."
        )
    return best.reading


class _Guess:
    """One line taken for the faces, whose labels have this `form`, and the evidence for that."""

    def __init__(
        self, reading: Reading, faces: Line, form: str, die: dict[int, float], picked: bool
    ) -> None:
        self.reading, self.faces, self.form, self.die = reading, faces, form, die
        listed = _listed(faces, reading.used[0], die)
        self.order = list(dict.fromkeys(listed.values()))
        self.labeled, self.complete = "#" in form, die.keys() <= set(self.order)
        # The faces may come round again for each student.
        self.rounds = len(listed) // len(self.order) if self.complete else 1
        self.valid = list(listed.values()) == self.order * self.rounds
        self.valid &= self.complete or 2 * len(die.keys() & self.order) > len(self.order)
        self.odds = self._weigh(listed) if self.valid or self._named() else -inf
        used = reading.used
        self.valid &= max((len(line.numbers) for line in used), default=inf) <= len(listed) + 1
        leads = all(c.column >= faces.cells[0].column for line in used for c in line.cells[:1])
        named = self._named()
        self.verdict = _TALLY if named else self._by_the_numbers(leads or len(used) == 1, picked)
        self.rank = self.verdict, self.valid, self.labeled, self.complete, named, leads

    def _weigh(self, listed: dict[int, int]) -> float:
        """Leave out the derived lines, and give the log odds that the rest are counts."""
        die = self.die
        if len(self.order) > 3 and self.order == list(die)[: len(self.order)]:
            # Going by its own faces, a smaller die's tally still looks like a tally.
            share = sum(die[face] for face in self.order)
            die = {face: die[face] / share for face in self.order}
        table = Table(self.reading.used, listed, die)
        ours = self.faces.header == BLANK_SHEET
        leave_out_derived(table, ours=ours, people=self.faces.says(WHO))
        sizes = table.sizes[table.kept()]
        self.reading.blank_is_zero = ours or (len(set(sizes)) == 1 and len(sizes) > 1)
        counts = table.counts[[not line.reason for line in table.lines]]
        self.valid &= not counts[:, table.chances == 0].any()
        if not (self.valid and counts.any()):
            return -inf
        width = len(self.order)
        chance = as_counts(counts.reshape(-1, width), table.chances[:width], len(die))
        return chance - as_rolls([n for line in self.reading.used for n in line.counts], self.die)

    def _named(self) -> bool:
        """Whether the labels say that this is a tally."""
        faces, used = self.faces, self.reading.used
        if faces.header == BLANK_SHEET or self.form == "#s":
            return True
        if faces.says(FACE):
            return self.valid or not any(line.in_order for line in used[:1])
        unlike_faces = faces.says(LABEL) or (faces.says(COUNT) and not faces.across)
        return self.form == "#" and not unlike_faces and any(line.says(COUNT) for line in used)

    def _by_the_numbers(self, leads: bool, picked: bool) -> int:
        used = self.reading.used
        # Students roll as many times as each other, but their rolls seldom add up alike.
        totals = Counter(sum(line.counts) for line in used)
        agree = len(used) > 1 and 3 * max(totals.values()) > 2 * len(used)
        if len(self.order) < 2 or any(line.says(ROLL) for line in used):
            return _RAW
        if len(used) == 2 and self._over_rolls():  # two totals do agree now and then
            agree = False
        if not self.valid:
            return _DOUBT if self.labeled and self.faces.in_order and agree else _RAW
        if not self.labeled:
            # Unknown words are taken for the faces, in order, only if the lines' totals agree.
            worded = self.reading.lines[0].reason == "no numbers"
            verdict = _verdict(self.odds - _SURE * (self.form == "some"))
            return verdict if worded and agree else min(verdict, _DOUBT)
        if self._over_rolls() or self.rounds > 1 or not leads:
            return max(_verdict(self.odds - 2), _DOUBT if agree and len(used) > 2 else _RAW)
        # To take a tally for rolls is a silent mistake, so that needs long odds too.
        possible = self.faces.in_order and self.odds > -2 * _SURE
        least = _DOUBT if possible and not picked else _RAW
        numbers = [count for line in used for count in line.counts]
        strange = sum(number not in self.die for number in numbers)
        many = strange > len(numbers) / (10 if self.complete else 2) or (strange > 1 and possible)
        if many and self.order == sorted(self.order):  # these are no rolls of this die
            unlisted = sum(numbers) * (1 - sum(self.die.get(face, 0) for face in self.order))
            least = _TALLY if unlisted < 12 else _DOUBT
        return max(least, _verdict(self.odds + self._odds_of_faces()))

    def _over_rolls(self) -> bool:
        """Whether these labels mostly stand over rolls, as "Die 1, Die 2" and "trial" do."""
        if self.form != "#":
            return self.faces.counts_up and not FACE.fullmatch(self.form.strip(" #"))
        return self.faces.says(LABEL) and not self.faces.says(WHO)

    def _odds_of_faces(self) -> float:
        """The log odds that the line lists faces, and isn't a running number or rolls."""
        if self.faces.counts_up:
            return 5 if self.complete else -1
        order = [face for face in self.order if face in self.die]
        shuffles = 0 if sorted(order) in (order, order[::-1]) else lgamma(len(order) + 1) + 2
        return -as_rolls(order, self.die) - shuffles - 4 * (not self.complete)


def _verdict(odds: float) -> int:
    return _TALLY if odds > _SURE else _DOUBT if odds > 0 else _RAW


def _listed(faces: Line, line: Line, die: dict[int, float]) -> dict[int, int]:
    """The face at each spot. If most fit the die's outcomes in order, the rest are spoiled."""
    listed = {faces.spot(cell): cell.number for cell in faces.cells if cell.number is not None}
    spots = sorted(map(line.spot, line.cells))
    mended = dict(zip(spots, die, strict=False))
    fits = len(spots) == len(die) and 5 * len(listed.items() & mended.items()) >= 4 * len(listed)
    return mended if fits and 2 * len(listed) > len(die) else listed
