"""What Sphinx leaves undone: formulas, links between notebooks, and markup for the styles."""

import json
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString
from docutils.nodes import make_id

from web import node
from web.book.navigation import add_navigation
from web.book.search import sections_of, write_index
from web.book.tables import mend_tables
from web.course import Notebook, page_of
from web.errors import BuildError

# Sphinx puts these on every page, for a search that book/search.py takes the place of.
_SPHINX_SEARCH = ("documentation_options.js", "doctools.js", "sphinx_highlight.js")
# These take in all that follows them in a formula.
_GREEDY = re.compile(r"\\(?:over|choose|atop|above|brace|brack|color)(?![a-zA-Z])")


def finish(site: Path, course: list[Notebook]) -> None:
    paths = sorted(site.glob("*.html"))
    pages = {p: BeautifulSoup(p.read_text("utf-8"), "html.parser") for p in paths}
    for page in pages.values():
        _take_in_punctuation(page)
    formulas = _typeset(pages)
    add_navigation({path.stem: page for path, page in pages.items()}, course)
    sections = []
    for path, page in pages.items():
        _mend_theme(page)
        for article in page.select("article"):
            _mend_links(article)
            mend_tables(article, page)
            _mark_title(article, page)
            _mark_code_lines(article)
            for place, formula in enumerate(article.select(".math")):
                formula.string = f"\0{place}\0"
        sections += sections_of(page, path.name, formulas[path])
        # Put in as text, since parsing KaTeX's many small elements would double the work.
        pieces = str(page).split("\0")
        pieces[1::2] = formulas[path]
        path.write_text("".join(pieces), "utf-8")
    write_index(site, sections)


def _take_in_punctuation(page: BeautifulSoup) -> None:
    """A browser may break a line just after a formula, which would strand a comma or a period."""
    for formula in page.select("article span.math"):
        after = formula.next_sibling
        if isinstance(after, NavigableString) and (marks := re.match(r"[.,;:?!)]+", after)):
            if _GREEDY.search(formula.get_text()):
                formula.string = "{" + formula.get_text() + "}"
            formula.append(rf"\text{{{marks[0]}}}")
            after.replace_with(after[marks.end() :])


def _typeset(pages: dict[Path, BeautifulSoup]) -> dict[Path, list[str]]:
    """Each page's formulas as HTML, from one run of KaTeX."""
    wanted = {
        path.stem: [
            {"tex": tag.get_text(), "display": tag.name == "div"}
            for tag in page.select("article .math")
        ]
        for path, page in pages.items()
    }
    try:
        made = json.loads(node.run("node", "book/typeset.js", given=json.dumps(wanted)))
    except BuildError as error:
        raise BuildError(f"A formula can't be typeset. {error}") from None
    return {path: made[path.stem] for path in pages}


def _mend_theme(page: BeautifulSoup) -> None:
    for heading in page.select(".sidebar-tree [role=heading]"):
        heading["aria-level"] = "2"
    # css/book.css colors the code, and the site has none of the extensions that the theme styles.
    for sheet in page.select("link[href*='pygments.css'], link[href*='furo-extensions.css']"):
        sheet.decompose()
    for script in page.select("script[src]"):
        if Path(urlsplit(str(script["src"])).path).name in _SPHINX_SEARCH:
            script.decompose()


def _mend_links(article: Tag) -> None:
    """Jupyter's `04_x.ipynb#The-calculator` is the site's `04_x.html#the-calculator`."""
    for anchor in article.select("a[id], a[name]"):
        anchor["id"] = make_id(str(anchor.get("id") or anchor["name"]))
    for link in article.select("a[href]:not([download], .headerlink)"):
        address = urlsplit(str(link["href"]))
        if address.scheme or address.netloc:
            continue
        path = address.path.removeprefix("./")
        if path.startswith("../"):  # a file of the repository, which the site doesn't hold
            link.unwrap()
            continue
        if path.endswith(".ipynb") or not (path or address.query):  # others are kept as they are
            page = path and page_of(path.removesuffix(".ipynb")) + ".html"
            heading = address.fragment and f"#{make_id(unquote(address.fragment))}"
            link["href"] = page + heading
        link["class"] = " ".join(link.get_attribute_list("class")).replace("external", "internal")


def _mark_title(article: Tag, page: BeautifulSoup) -> None:
    """The title "4. Target numbers" is set as "Lesson 4" above the rest."""
    title = article.select_one("h1")
    words = title.find(string=True) if title else None
    if title and words and (numbered := re.match(r"(\d+)\. (.*)", str(words))):
        words.replace_with(numbered[2])
        title.insert(0, page.new_tag("small", string=f"Lesson {numbered[1]} "))


def _mark_code_lines(article: Tag) -> None:
    """Each line notes its indent, so that a long one can wrap under itself on a narrow page."""
    for code in article.select(".highlight pre"):
        marked = []
        for line in code.decode_contents().rstrip("\n").split("\n"):  # no token spans two lines
            text = re.sub("<[^>]*>", "", line)
            indent = len(text) - len(text.lstrip(" "))
            style = f' style="--indent:{indent}"' if indent else ""
            marked.append(f'<span class="line"{style}>{line}\n</span>')
        light = re.sub(r'<span class="(\w+)">([^<]*)</span>', _token, "".join(marked))
        code.replace_with(BeautifulSoup(f"<pre>{light}</pre>", "html.parser"))


def _token(match: re.Match[str]) -> str:
    """Only five kinds of token have a color. The others' markup would be a third of a page."""
    kind = {"ow": "k", "nf": "nf"}.get(match[1], match[1][0])
    colored = kind in ("k", "s", "m", "c", "nf")
    return f'<span class="{kind}">{match[2]}</span>' if colored else match[2]
