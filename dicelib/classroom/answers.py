"""Read an answer as a student gives it: a number, or text such as "1 in 100" or "1 - (5/6)^4"."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any

from dicelib.core.errors import DiceError, shown
from dicelib.core.formats import fraction_text
from dicelib.core.inputs import exact

_WAYS = "Give one number or calculation, such as 3/16, 0.1875, 18.75% or 1 - (5/6)^4."
_RATIO = (
    "Write it as a fraction. A ratio of 3:7 is 3/7, and if a chance is asked for, odds of 3 to 7 "
    "are 3/10."
)
_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d\d?)?"
_LABEL = r"^(?:[^\W\d][^\d=≈(\[]*?(?:[(\[][^()]*[)\]])?)? ?(?:[=≈:]| is )"  # "P(hit) ="
_OPENING = r"^(?:it['’]s |an? (?=\d)|(?:x|chi)\*\*2 ?[=≈])"  # the last is a label, as χ² is
_PRECISION = r" \(?(?:to )?\d ?(?:[ds]\.? ?[pf]\.?|decimal places?|sig[a-z.]* (?:fig|digit)\w*)\)?$"
_ABOUT = r"(?:about|roughly|approximately|approx\.?|around|exactly|~)"
# Words after a number are its unit, as in "372 seats", unless they could change it.
_NOT_A_UNIT = (
    r"(?:hundred|thousand|[mb]illion|dozen|half|halve|third|quarter|[a-z]+(?<!mon)(?<!leng)th|cent"
    "|one|two|three|four|five|six|seven|eight|nine|ten|twice|double|squared|cubed|root|factorial"
    "|pi|pence|percentage(?! point)|plus|minus|negative|more|less|fewer|most|least|over"
    "|under|above|below|not|or|and|if|odds|against|loss|lose|[b-fh-z])s?"
)
_SPELLINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (rf"^{_ABOUT} ?|[$£€]", ""),
    (r" \(([a-z ]+)\)$", r" \1"),
    (r" ?(?:%|per ?cent\b|pct\b)", "%"),
    (rf"(?: (?!{_NOT_A_UNIT}\b)[a-z]+)+$", ""),
    (r" (?:(?:times?|chances?) )?(?:in|out of|over) (?:every )?", "/"),
    (r"\\frac\((\d+)\)\((\d+)\)", r"(\1/\2)"),  # LaTeX, whose braces are brackets by now
    (r"(\d/\d+) of (?=\d)", r"\1*"),
    (r"(?<=[\d)%]) ?(?:x|times) ?(?=[\d(.√])|(?<=%) of ", "*"),
    (r"(?<![\d.,(])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])", lambda big: big[0].replace(",", "")),
    (r"^(\d+),(\d+%?)$", r"\1.\2"),  # with the thousands gone, a comma is a decimal point
    (r"^(-?)(\d+) +(\d+ */ *\d+)(%?)$", r"\1(\2 + \3)\4"),
    (r"^(\d+/\d+)%$", r"(\1)%"),
    (r"⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: "**" + _plain(power[0])),
    (r"÷ *(\d+/\d+(?:\*\*\d+)?)", r"/(\1)"),  # 1 ÷ 3/4 is 4/3
    ("÷", "/"),
    (r"(\d+) ?(?:c|choose) ?(\d+)", r"comb(\1, \2)"),
    (r"(\d+)!", r"(factorial(\1))"),
    (r"√ *([\d.]+|\([^()]*\))", r"(sqrt(\1))"),
    (r"√|math\.sqrt", "sqrt"),
    (r"(\)|(?<![/\d.])[\d.]*\d) ?\(", r"\1*("),  # but 1/2(3) could mean two things
]
_SIGNS = str.maketrans("−–×·⋅\u2217\u2044\u2215[]{}", "--****//()()") | {ord("^"): "**"}
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


@dataclass(frozen=True)
class Reading:
    """A value, and the size of its last typed digit. That is 0 for an exact value."""

    value: Fraction
    last_digit: Fraction = Fraction(0)

    def equals(self, target: Fraction) -> bool:
        # The billionth is for floats, and for answers that are stored as long decimals.
        return abs(self.value - target) <= abs(target) / 10**9

    def matches(self, target: Fraction) -> bool:
        """Whether it is the target, exactly or rounded to at least two significant digits."""
        # Python reads 0.80 as 0.8, so a lone digit stands for that digit and a zero.
        lone = abs(self.value) < 10 * self.last_digit
        slack = self.last_digit / (20 if lone else 2) if self.value else 0
        return abs(self.value - target) <= slack + abs(target) / 10**9

    def has_three_digits_of(self, target: Fraction) -> bool:
        """Whether it is right to three significant digits, as work from rounded steps is."""
        gap = abs(self.value - target)
        if target.denominator == 1 and 2 * gap >= 1:  # a count of 1296 is not 1300
            return False
        if self.value == 1 and target < 1:  # a chance never rounds to a certainty
            return False
        rounded = _three_digits(target)
        third_digit = Fraction(10) ** (rounded.adjusted() - 2) if target else 0
        return _three_digits(self.value) == rounded or 2 * gap < third_digit

    def agrees_with(self, other: "Reading") -> bool:
        gap = abs(self.value - other.value)
        return gap < self.last_digit or self.has_three_digits_of(other.value)

    def __str__(self) -> str:
        # Python turns 14/97 into a long decimal, which nobody typed.
        short = abs(self.value) < self.last_digit * 10**12
        return f"{float(self.value):.12g}" if short else fraction_text(self.value)


def read_answer(answer: object) -> Reading:
    """Raises a DiceError, in a student's words, if it isn't clearly one number."""
    try:
        sides = _sides(answer) if isinstance(answer, str) else [_number(answer)]
        best = min(sides, key=lambda side: side.last_digit)
        float(best.value)
    except (ValueError, TypeError, SyntaxError, ArithmeticError, KeyError):
        is_ratio = isinstance(answer, str) and re.search(r"\d ?(?::|to) ?\d", answer)
        advice = _RATIO if is_ratio else _WAYS
        raise DiceError(f"{shown(answer)} is not a number. {advice}") from None
    if not all(side.agrees_with(best) for side in sides):
        raise DiceError(f"The numbers in {shown(answer)} differ. Give just the one that you mean.")
    return best


def _number(number: object) -> Reading:
    value = exact("answer", number)
    if value.denominator == 1 or isinstance(number, Fraction):
        return Reading(value)
    return Reading(value, _last_digit(f"{float(value):.15g}"))


def _sides(text: str) -> list[Reading]:
    """Each number in a text such as "p = 3/64 ≈ 0.0469"."""
    if len(text) > 200:
        raise ValueError
    text = re.sub("[¼-¾⅐-⅞]", lambda part: " " + _plain(part[0]), text)
    text = " ".join(text.translate(_SIGNS).lower().split()).strip("\"'“”").replace("...", "…")
    text = text.rstrip(".")
    for remark in (_OPENING, _LABEL, _PRECISION):
        text = re.sub(remark, "", text)
    aside = re.fullmatch(r"(.*[\w%]) \(([^()]+)\)", text)
    if aside and _restates(re.split("[=≈]", aside[1])[-1].strip(), aside[2]):
        text = f"{aside[1]} = {aside[2].lstrip('≈= ')}"
    sides = re.split(rf"[=≈]|,? or |, (?={_ABOUT}|[\d.]+%$)", text)
    return [_side(side.strip()) for side in sides]


def _restates(before: str, in_brackets: str) -> bool:
    """1/9 (11.1%) gives one number twice, but 3 (1/6) and 0.45 (0.5) are products."""
    if re.fullmatch(_DECIMAL, before) and re.fullmatch(_DECIMAL, in_brackets):
        return False
    try:
        return before != in_brackets and _side(in_brackets.lstrip("≈= ")).agrees_with(_side(before))
    except (ValueError, SyntaxError):
        return False


def _side(text: str) -> Reading:
    cut_short = "…" in text[-2:]  # 0.666… may be out by a whole last digit
    text = re.sub(r"(?<=\d)…(?=%?$)", "", text)
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)
    number = text.removesuffix("%")
    scale = Fraction(1, 1 if number == text else 100)
    is_decimal = re.fullmatch(_DECIMAL, number) and (scale < 1 or re.search("[.e]", number))
    if is_decimal and len(number) < 17:  # a longer one was printed by Python, and is a float
        last_digit = _last_digit(number) * (2 if cut_short else 1)
        return Reading(Fraction(number) * scale, last_digit * scale)
    arithmetic = re.sub(r"([\d.]+)%", r"(\1/100)", text).replace(")%", ")/100")
    return _number(_calculate(ast.parse(arithmetic, mode="eval").body))


def _calculate(node: ast.expr) -> Any:
    """Arithmetic as Python does it, except that whole numbers divide exactly. Nothing is run."""
    match node:
        case ast.Constant(value=int() | float() as number) if not isinstance(number, bool):
            return Fraction(number) if isinstance(number, int) else number
        case ast.UnaryOp(op=sign, operand=operand):
            return _OPERATORS[type(sign)](_calculate(operand))
        case ast.BinOp(left=left, op=ast.Pow(), right=right):
            base, power = _calculate(left), _calculate(right)
            if abs(power) * len(str(base)) <= 2000:  # 9**9**9 would never finish
                return base**power
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_calculate(left), _calculate(right))
        case ast.Call(func=ast.Name(id="fraction"), args=[top, bottom], keywords=[]):
            return _calculate(top) / _calculate(bottom)
        case ast.Call(func=ast.Name(id="sqrt"), args=[square], keywords=[]):
            return math.sqrt(_calculate(square))
        case ast.Call(func=ast.Name(id="factorial"), args=[ast.Constant(int(n))]) if n <= 200:
            return Fraction(math.factorial(n))
        case ast.Call(func=ast.Name(id="comb" | "c" | "ncr"), args=[ast.Constant(int(n)), chosen]):
            if n <= 2000:
                return Fraction(math.comb(n, int(str(_calculate(chosen)))))
    raise ValueError


def _last_digit(number: str) -> Fraction:
    return Fraction(10) ** int(Decimal(number).as_tuple().exponent)


def _three_digits(value: Fraction) -> Decimal:
    value = value.limit_denominator(10**100)  # Decimal is very slow to take in a huge integer
    return Context(prec=3, rounding=ROUND_HALF_UP).divide(value.numerator, value.denominator)


def _plain(symbols: str) -> str:
    """² as 2, and ¾ as 3/4."""
    return unicodedata.normalize("NFKC", symbols).translate(_SIGNS)
