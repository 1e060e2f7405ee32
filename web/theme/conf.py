"""Sphinx's settings. The colors and fonts are in css/base.css."""

from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

project = html_title = "The Mathematics of Dice"
extensions = ["myst_parser"]
include_patterns = ["*.md"]
templates_path = ["templates"]

# Read Markdown as Jupyter does. book/finishing.py then mends the links.
myst_enable_extensions = ["amsmath", "dollarmath", "strikethrough"]
myst_disable_syntax = ["myst_block_break", "myst_line_comment", "myst_role", "myst_target"]
myst_dmath_allow_labels = False
myst_dmath_double_inline = True
myst_all_links_external = True
suppress_warnings = ["myst.header", "myst.strikethrough", "misc.highlighting_failure", "docutils"]
smartquotes_action = "q"

html_theme = "furo"
html_theme_options: dict[str, Any] = {"top_of_page_buttons": [], "enable_search_shortcuts": False}
html_favicon = html_logo = "die.svg"
html_css_files = ["katex.css", "site.css"]
html_js_files = [("js/page.js", {"type": "module"}), ("js/live.js", {"type": "module"})]
html_math_renderer = "tex"
html_permalinks_icon = "#"
html_copy_source = html_use_index = html_show_copyright = html_show_sphinx = False


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("tex", (_leave_as_tex, None), (_leave_as_tex, None))


def _leave_as_tex(writer: Any, formula: nodes.Element) -> None:
    """book/finishing.py typesets all the formulas at once."""
    tag = "div" if isinstance(formula, nodes.math_block) else "span"
    writer.body.append(f'<{tag} class="math">{escape(formula.astext())}</{tag}>')
    raise nodes.SkipNode
