"""The search's index: each section's sentences, with formulas as plain text and no answers."""

import json
import re
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from bs4 import BeautifulSoup, Tag

_NOT_PROSE = "details, figure, noscript, .output, .no-print, .no-search, .headerlink"
_MATHML = re.compile(r"<math[^>]*>(.*?)</math>", re.DOTALL)
# How the parts of a MathML element are written on one line. Any other's parts run together.
_ON_ONE_LINE = {
    "mfrac": "{}/{}",
    "msup": "{}^{}",
    "msub": "{}_{}",
    "msubsup": "{}_{}^{}",
    "munder": "{}_{} ",
    "munderover": "{}_{}^{} ",
    "mroot": "{}^(1/{})",
}


def write_index(site: Path, sections: list[dict[str, Any]]) -> None:
    text = json.dumps(sections, ensure_ascii=False, separators=(",", ":"))
    (site / "search.json").write_text(text, "utf-8")


def sections_of(page: BeautifulSoup, name: str, formulas: list[str]) -> list[dict[str, Any]]:
    """In `page`, each formula is only its number in `formulas`, between two null characters."""
    hidden = {id(text) for part in page.select(_NOT_PROSE) for text in part.find_all(string=True)}

    def words(tag: Tag) -> str:
        pieces = "".join(text for text in tag.strings if id(text) not in hidden).split("\0")
        pieces[1::2] = [plain_formula(formulas[int(place)]) for place in pieces[1::2]]
        return " ".join("".join(pieces).split())

    found = []
    for section in page.select("article section[id]"):
        blocks = section.select("tr, p:not(tr p), div.math")
        own = [block for block in blocks if block.find_parent("section") is section]
        heading, title = section.select_one("h1, h2, h3, h4, h5, h6"), page.select_one("article h1")
        assert heading and title
        passages = [" · ".join(filter(None, map(words, b.select("td") or [b]))) for b in own]
        terms = [words(term) for block in own for term in block.select("strong, td:first-child")]
        found.append(
            {
                "link": name if heading is title else f"{name}#{section['id']}",
                "page": words(title),
                "heading": words(heading),
                "terms": list(filter(None, terms)),
                "passages": list(filter(None, passages)),
            }
        )
    return found


def plain_formula(typeset: str) -> str:
    """KaTeX's HTML for the root of np(1 - p), as "√(np(1−p))"."""
    return " ".join(_plain(fromstring(f"<m>{math}</m>")) for math in _MATHML.findall(typeset))


def _plain(element: Element) -> str:
    parts = [_plain(part) for part in element]
    if element.tag == "mphantom":
        return ""
    if element.tag == "msqrt":
        return "√" + _bracketed("".join(parts))
    if element.tag == "mover":
        accent = {"ˉ": "\u0304", "‾": "\u0305", "^": "\u0302"}.get(parts[1], parts[1])
        return _bracketed(parts[0]) + accent
    if element.get("linethickness") == "0px":
        return " choose ".join(map(_bracketed, parts))
    if element.tag in _ON_ONE_LINE:
        return _ON_ONE_LINE[element.tag].format(*map(_bracketed, parts))
    if element.tag in ("mtable", "mtr"):
        return " ".join(parts)
    # A fraction or a power must not run into what follows it: 1/2 x is not 1/2x.
    gaps = [" " if part.tag in _ON_ONE_LINE else "" for part in element]
    joined = "".join(part + gap for part, gap in zip(parts, gaps, strict=True))
    return (element.text or "") + re.sub(r" (?=[.,;:?!)]|$)", "", joined)


def _bracketed(text: str) -> str:
    is_one_thing = re.fullmatch(r".|[\d.,]+|\([^()]*\)", text)
    return text if is_one_thing else f"({text})"
