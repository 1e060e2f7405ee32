"""The steps of a build, in order."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

from web import live, node
from web.book import Edition, write_book
from web.course import Notebook, read_course
from web.export import Export, export_all
from web.folders import WEB
from web.publishing import check_folder, publish


def build(
    out: Path,
    notebooks: Path,
    *,
    solutions: bool = True,
    repository: str | None = None,
    only: Sequence[str] = (),
) -> None:
    """Build the site in `out`. If anything fails, the site that was there stays."""
    check_folder(out)
    edition = Edition.of(repository, solutions=solutions)
    course = read_course(notebooks, solutions=solutions, only=only)
    node.install()
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch) / "site"
        live.build(site, course, build_pages(site, course, edition))
        publish(site, out)


def build_pages(site: Path, course: list[Notebook], edition: Edition) -> dict[str, Export]:
    """All that needs no Python in the browser. Returns what each lesson showed."""
    exports = export_all(course)
    print("Writing the pages...", flush=True)
    _bundle(site / "_static")
    write_book(site, course, exports, edition)
    _drop_unused_styles(site)
    _stamp(site)
    return exports


def _bundle(static: Path) -> None:
    common = "--bundle", "--minify", "--log-level=warning", "--target=es2022,safari16"
    scripts = sorted((WEB / "js").glob("*.js"))
    modules = "--format=esm", "--splitting", "--external:pyodide", "--external:node:*"
    node.run("esbuild", *scripts, *common, *modules, f"--outdir={static / 'js'}")

    sheets = sorted((WEB / "css").glob("*.css"))
    ours = "".join(f'@import "./css/{sheet.name}";' for sheet in sheets)
    # Every browser that can run the site reads woff2, so KaTeX's older font files stay behind.
    fonts = "--loader:.woff2=file", "--loader:.woff=empty", "--loader:.ttf=empty"
    for name, imports in [("site", ours), ("katex", '@import "katex/dist/katex.min.css";')]:
        styles = "--loader=css", "--asset-names=fonts/[name]", f"--outfile={static / name}.css"
        node.run("esbuild", *common, *fonts, *styles, given=imports)


def _drop_unused_styles(site: Path) -> None:
    """Half of the rules of the theme and of KaTeX name things that no page or script has."""
    static = site / "_static"
    users = [*site.glob("*.html"), *static.glob("*/*.js"), *WEB.glob("live/inside/**/*.html")]
    words = site / "words.txt"  # PurgeCSS would misread a pattern in a folder such as "dice (1)"
    words.write_bytes(b"\n".join(path.read_bytes() for path in users))
    # PurgeCSS drops a lone pseudo-class. This one keeps a link's heading clear of a phone's header.
    needed = "--content", words, "--safelist", ":target", ":-moz-focusring"
    for sheet in [static / "katex.css", static / "styles/furo.css"]:
        node.run("purgecss", "--css", sheet, *needed, "--output", sheet)
    words.unlink()


def _stamp(site: Path) -> None:
    """A style sheet's or script's address changes with its content, so no cache has an old one."""

    def stamped(link: re.Match[str]) -> str:
        file = site / link[1]
        return f'="{link[1]}?v={crc32(file.read_bytes()):08x}"' if file.is_file() else link[0]

    for page in site.glob("*.html"):
        html = re.sub(r'="(_static/[\w/-]+\.(?:css|js))[^"]*"', stamped, page.read_text("utf-8"))
        page.write_text(html, "utf-8")
