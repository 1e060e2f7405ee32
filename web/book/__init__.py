"""Turn the notebooks and their exports into pages, with Sphinx.

markdown.py writes a notebook as Markdown, and outputs.py the HTML for what its cells show. Sphinx
makes pages of that. finishing.py then mends them, with the help of typeset.js (formulas),
tables.py, navigation.py and search.py. recipes.py makes the Recipes page and the scratch page, and
edition.py holds what differs between copies of the site.
"""

import shutil
import tempfile
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from web.book import recipes
from web.book.edition import Edition
from web.book.finishing import finish
from web.book.markdown import page
from web.course import START, Notebook
from web.errors import BuildError
from web.export import Export
from web.folders import WEB

__all__ = ["Edition", "write_book"]


def write_book(
    site: Path, course: list[Notebook], exports: dict[str, Export], edition: Edition
) -> None:
    _check_names(course)
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch)
        if (data := course[0].path.parent / "data").is_dir():
            for folder in (source, site):  # for pictures in the text, and for links
                shutil.copytree(data, folder / "data")
        for notebook in course:
            text = page(notebook, course, exports, edition)
            (source / f"{notebook.page}.md").write_text(text, "utf-8")
        shutil.copytree(WEB / "pages", source, dirs_exist_ok=True)
        for name, text in recipes.pages().items():
            (source / f"{name}.md").write_text(text, "utf-8")
        _run_sphinx(source, site)
    finish(site, course)
    shutil.copy(WEB / "pages/404.html", site)
    shutil.copy(site / "index.html", site / f"{START}.html")  # every notebook has its NAME.html

    for export in exports.values():
        shutil.copytree(export.files, site, dirs_exist_ok=True)
    (site / "notebooks").mkdir()
    for notebook in course:
        (site / "notebooks" / notebook.path.name).write_bytes(notebook.content)
    (site / ".nojekyll").touch()  # or GitHub Pages may leave out folders that begin with _


def _check_names(course: list[Notebook]) -> None:
    taken = {"index", "search", *recipes.pages(), *(page.stem for page in WEB.glob("pages/*"))}
    for notebook in course:
        if notebook.name.lower() in taken:
            raise BuildError(f"Rename {notebook.path.name}. The site has a page of that name.")


def _run_sphinx(source: Path, site: Path) -> None:
    with docutils_namespace():
        Sphinx(source, WEB / "theme", site, source / ".doctrees", "html", status=None).build()
    # Nothing on the site uses these.
    unused = [".buildinfo", "objects.inv", "searchindex.js", "_static/searchtools.js"]
    for leftover in [*site.rglob("*.map"), *(site / name for name in unused)]:
        leftover.unlink(missing_ok=True)
