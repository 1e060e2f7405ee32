"""A notebook as one Markdown page for Sphinx."""

import re
from html import escape
from itertools import groupby

from markdown_it import MarkdownIt

from web.book import outputs
from web.book.edition import Edition
from web.book.navigation import ways_in
from web.course import CALCULATORS, START, Cell, Notebook, has_tag, prose, source_of
from web.export import Export, Output, cell_id

_FORMS = {"exercise", "practice"}


def page(
    notebook: Notebook, course: list[Notebook], exports: dict[str, Export], edition: Edition
) -> str:
    if notebook.name == CALCULATORS:
        box = _raw(outputs.placeholder('id="calculators"', "The calculators need"))
        parts = ["# Dice calculators", box]
    else:
        parts = _cells(notebook, exports[notebook.name], edition)
    if notebook.name == START:
        parts.insert(2, _raw(ways_in(course)))  # under the opening words and their chart
        parts.append(_contents(course))
    if notebook.name in (START, CALCULATORS):
        parts.insert(0, "---\nhide-toc: true\n---")
    return "\n\n".join([*parts, _raw(outputs.notebook_links(notebook.name, edition))]) + "\n"


def _cells(notebook: Notebook, export: Export, edition: Edition) -> list[str]:
    shown, parts = iter(export.outputs), []
    for cell in notebook.cells:
        if cell["cell_type"] == "code":
            parts.append("\n\n".join(_code(cell, next(shown), notebook, edition)))
        elif cell["cell_type"] == "markdown":
            parts.append(_with_attachments(_closed(prose(cell)), cell))
    words = [prose(cell) for cell in notebook.cells if cell["cell_type"] == "markdown"]
    if not re.search("^# ", "\n".join(words), re.MULTILINE):
        parts.insert(0, f"# {notebook.name.replace('_', ' ')}")
    return [part for part in parts if part]


def _closed(text: str) -> str:
    """In Jupyter, a block of code that was left open ends with its cell."""
    last = MarkdownIt().parse(f"{text}\n\nThe next cell.")[-1]
    return f"{text}\n{last.markup}" if last.type == "fence" else text


def _with_attachments(text: str, cell: Cell) -> str:
    """A picture that was pasted into a cell is kept in the notebook itself."""
    for name, versions in cell.get("attachments", {}).items():
        for mime, content in versions.items():
            address = f"data:{mime};base64," + "".join(content).replace("\n", "")
            text = text.replace(f"(attachment:{name})", f"({address})")
    return text


def _contents(course: list[Notebook]) -> str:
    """The navigation, which also gives each page its next and previous."""
    trees = ["Start here <self>"]
    for group, members in groupby(course[1:], lambda notebook: notebook.group):
        trees.append("\n".join([f":caption: {group}", *(notebook.page for notebook in members)]))
    return "".join(f"\n```{{toctree}}\n:hidden:\n{tree}\n```\n" for tree in trees)


def _code(cell: Cell, shown: list[Output], notebook: Notebook, edition: Edition) -> list[str]:
    source = source_of(cell).strip()
    if has_tag(cell, "jupyter-only") or not source:
        return []
    results = [
        output["text"]
        if output["kind"] == "markdown"
        else _raw(outputs.html(output, notebook.name, edition))
        for output in shown
    ]
    kinds = {output["kind"] for output in shown}
    code = [_fenced("{code-block} python", f":class: no-search\n\n{source}")]
    if kinds & _FORMS:
        code = []
    elif label := _fold_label(cell, source):
        opening = f'<details class="code"><summary>{escape(label)}</summary>'
        code = [_raw(opening), *code, _raw("</details>")]
    classes = "cell keep-code" if "verdict" in kinds else "cell"  # a coding exercise
    opening = f'<div class="{classes}" data-cell="{escape(cell_id(cell))}">'
    return [_raw(opening), *code, _raw('<div class="results">'), *results, _raw("</div></div>")]


def _fold_label(cell: Cell, source: str) -> str:
    """What stands for the code while it is folded, or nothing if it is not."""
    if cell["metadata"].get("jupyter", {}).get("source_hidden"):
        comment = re.match(r"# *(.+)", source)
        return comment[1].rstrip(".") if comment else "The code"
    # A reader who runs nothing has no need to scroll past the imports.
    statements = re.sub(r"\(\n[^)]*\)", "", source).splitlines()
    code = [line for line in statements if line and not line.startswith("#")]
    setup = "import ", "from ", "start_lesson()"
    return "Imports" if code and all(line.startswith(setup) for line in code) else ""


def _raw(html: str) -> str:
    return _fenced("{raw} html", html)


def _fenced(language: str, text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
