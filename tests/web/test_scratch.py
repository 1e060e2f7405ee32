"""The scratch page, its links and its recipes."""

import doctest

import pytest

from tests.web.editing import link_to, run, source_in, write
from tests.web.live_pages import follow, scrolls_sideways
from tests.web.reading import PHONE, open_page, serious_findings, visiting
from web.folders import ROOT

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def scratch(browser, address):
    """One page for several tests, so that its engine starts once."""
    with visiting(
        browser, address, **PHONE, permissions=["clipboard-read", "clipboard-write"]
    ) as page:
        open_page(page, f"{address}scratch.html")
        yield page.locator("#scratch")


def result_of(scratch, source):
    write(scratch, source)
    run(scratch)
    return scratch.locator(".results").inner_text().strip()


def test_the_first_program_draws_its_chart(scratch):
    assert run(scratch) == "Done."
    assert "23.15%" in scratch.locator("pre.output").inner_text()  # 300 of the 1,296 rolls
    assert scratch.locator("svg[role=img]").is_visible()
    assert not serious_findings(scratch.page) and not scrolls_sideways(scratch.page)


def test_a_program_may_import_dicelib_numpy_and_the_standard_library(scratch):
    source = """import importlib, pkgutil, dicelib.core, dicelib.games
for package in dicelib.core, dicelib.games:
    for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
        importlib.import_module(module.name)
from dicelib.show import bars, explore, heatmap, lines, rolling, table
import csv, decimal, heapq, json, statistics, numpy as np, numpy.ma, numpy.testing
assert np.quantile(np.unique([1, 1, 3]), 0.5) == 2
print(len(dicelib.d(6).sample(5)), np.fft.fft([1, 1]).real, np.linalg.det(np.eye(2)))
print(np.polynomial.Polynomial([1, 1])(2), np.median([1, 2, 9]), statistics.mean([1, 2]))"""
    assert result_of(scratch, source) == "5 [2. 0.] 1.0\n3.0 2.0 1.5"
    assert "This page has no pandas." in result_of(scratch, "import pandas")


def test_what_a_program_shows_stays_text(scratch):
    source = f"""from dicelib.show import bars, explore, table
from dicelib_tools import page
text = {MARKUP!r}
print(text)
class Rich:
    _repr_html_ = __repr__ = lambda self: text
display(Rich())
display(table({{text: {{text: text}}}}))
display(bars({{text: 1}}, title=text, x=text, caption=text))
explore(word=[text, "b"])(lambda word: word)
honest = page.describe
for view in {{"kind": "html", "html": text}}, {{"kind": "picture", "src": "x", "size": [1, 1]}}:
    page.describe = lambda value: {{"kind": "figure", "view": view}}
    display(1)
page.describe = honest
raise ValueError(text)"""
    said = result_of(scratch, source)
    assert said.count(MARKUP) >= 8 and said.count("can't be drawn") == 2
    assert not scratch.locator(".results img").count()


def test_an_endless_loop_that_prints_stops_itself(scratch):
    assert "so it was stopped" in result_of(scratch, "while True:\n    print('again')")


def test_a_copied_link_holds_the_program_which_waits_to_be_run(scratch, page, address):
    source = 'print("½ of a d6 → ?>>~")'
    write(scratch, source)
    scratch.get_by_role("button", name="Copy link").click()
    scratch.get_by_text("The link is copied.").wait_for()
    link = scratch.page.evaluate("navigator.clipboard.readText()")
    assert link == address + link_to(source)
    open_page(page, link)
    assert source_in(page) == source and page.get_by_text("came in a link").is_visible()
    assert not page.locator("iframe, pre.output").count()


def test_a_link_never_replaces_the_readers_own_program(page, address):
    open_page(page, f"{address}scratch.html")
    write(page.locator("#scratch"), "'mine'")
    theirs = link_to("'theirs, and longer'").removeprefix("scratch.html")
    follow(page, theirs)
    write(page.locator("#scratch"), "'theirs, changed'")
    page.wait_for_url(address + link_to("'theirs, changed'"))
    page.reload()
    page.get_by_text("'theirs, changed'").wait_for()
    for link, words in (theirs[:-4], "cut short"), ("#v2/anything", "newer edition"):
        follow(page, link)
        assert page.get_by_text(words).is_visible() and source_in(page) == "'mine'"


def test_a_jump_within_the_page_keeps_a_links_program(page, address):
    open_page(page, address + link_to("'theirs'"))
    page.get_by_role("link", name="Skip to content").press("Enter")
    assert page.url == address + link_to("'theirs'") and source_in(page) == "'theirs'"


def test_an_older_tab_takes_up_the_readers_newer_program(page, address):
    other = page.context.new_page()
    for tab in page, other:
        open_page(tab, f"{address}scratch.html")
    write(other.locator("#scratch"), "'newer'")
    page.get_by_text("'newer'").wait_for()


def test_a_recipe_opens_on_the_scratch_page(page, address):
    open_page(page, f"{address}recipes.html")
    assert not serious_findings(page) and not scrolls_sideways(page)
    page.locator("#craps").get_by_role("link", name="Try it").click()
    page.get_by_text("# Craps").wait_for()
    page.get_by_label("Start from").select_option(label="Ironsworn")
    page.get_by_text("# Ironsworn").wait_for()


def test_each_recipe_runs_alone_and_prints_the_manuals_answers(builder):
    from web.book.recipes import programs

    printed = []
    for source in programs().values():
        exec(source, {"print": lambda *values: printed.append(values)})
    manual = (ROOT / "docs/playing/recipes.md").read_text("utf-8")
    wanted = [step.want.strip() for step in doctest.DocTestParser().get_examples(manual)]
    answers = [repr(values if len(values) > 1 else values[0]) for values in printed]
    assert answers == list(filter(None, wanted))
