"""Edit and Run on a lesson's page. The lesson is made here, so the course's words can change."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from dicelib.classroom import check
from tests.web.editing import edit, run, source_in, write
from tests.web.live_pages import STARTING, scrolls_sideways
from tests.web.reading import PHONE, open_page, serious_findings, visiting
from tests.web.test_new_lesson import write_course
from tests.web.test_other_browsers import RIGHT_ARROW, find
from web.serving import serving

CELLS = {
    "imports": """import random
from fractions import Fraction
from dicelib import d
from dicelib.classroom import check, practice
from dicelib.show import bars, canvas, diagram, explore, rolling, start_lesson, table
start_lesson()""",
    "rule": "def chance(sides):\n    return Fraction(1, sides)\n\n\nSIDES = 6\nchance(SIDES)",
    "table": 'table({"Chance": {sides: chance(sides) for sides in (4, 8)}})',
    "panel": """# The panel
@explore(sides=[4, 6])
def one_die(sides=4):
    return bars(d(sides), title="One die", caption=f"A 1 comes {chance(sides)} of the time.")""",
    "diagram": 'figure, axes = canvas(1)\naxes.text(0, 0, SIDES)\ndiagram(figure, caption="Sides")',
    "rolls": 'rolling(lambda: random.randint(1, SIDES), d(SIDES), title="Rolls", x="Face")',
    "unsteady": "import sys\n\nprint(sys.platform)",
    "number": 'answer = ...\ncheck("archer-d12", answer)',
    "coding": 'def all_red(red, tokens, draws):\n    return ...\n\n\ncheck("all-red", all_red)',
    "last": "[chance(SIDES), 0.5]",
}
ALL_RED = "from math import comb\n    return Fraction(comb(red, draws), comb(tokens, draws))"
RECORD = "dicelib-edits /course/"


@pytest.fixture(scope="module")
def address(site, tmp_path_factory):
    """It waits for the course's site, so that the engine is packed only once."""
    from web.build import build

    cells = [new_markdown_cell("# 99. Coins")]
    for name, source in CELLS.items():
        folded = {"jupyter": {"source_hidden": name == "panel"}}
        cells.append(new_code_cell(source, id=name, metadata=folded))
    scratch = tmp_path_factory.mktemp("editing")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("web.export.CACHE", scratch / "cache")
        build(scratch / "site", write_course(scratch / "course", **{"99_coins": cells}))
    with serving(scratch / "site", "/course/") as address:
        yield address


@pytest.fixture
def page(page, address):
    page.on("dialog", lambda dialog: dialog.accept())
    open_page(page, f"{address}99_coins.html")
    page.locator(".edit").last.wait_for()
    return page


@pytest.fixture(scope="module")
def warm_page(browser, address):
    with visiting(browser, address, **PHONE) as page:
        page.on("dialog", lambda dialog: dialog.accept())
        open_page(page, f"{address}99_coins.html")
        yield page


@pytest.fixture
def lesson(warm_page):
    """A page that keeps its engine from one test to the next, and loses its edits."""
    yield warm_page
    for reset in warm_page.get_by_role("button", name="Reset", exact=True).all():
        reset.click()


def cell(page, name):
    return page.locator(f"[data-cell={name}]")


def shown(page, name):
    """What a cell shows as current."""
    current = cell(page, name).locator(".results:visible:not(.stale)")
    return "".join(current.all_inner_texts()).strip()


def test_only_cells_that_match_python_offer_edit_and_nothing_is_fetched_for_it(page):
    fixed = [name for name in CELLS if not cell(page, name).locator(".edit, .work-out").count()]
    assert fixed == ["diagram", "unsteady"]
    assert all("can't run in the page" in cell(page, name).inner_text() for name in fixed)
    fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert not [url for url in fetched if "/engine/" in url or "js/lesson-" in url]
    edit(cell(page, "rule"))
    assert page.evaluate("performance.getEntries().some(each => each.name.includes('js/lesson-'))")


def test_all_that_lies_below_an_edit_follows_it(lesson):
    edit(cell(lesson, "rule"), "Fraction(1, sides)\n\n\nSIDES = 6", "Fraction(3, sides)\nSIDES = 5")
    assert not any(shown(lesson, name) for name in ("rule", "table", "panel", "diagram", "last"))
    assert run(cell(lesson, "rule")).startswith("Done")
    assert shown(lesson, "rule") == "3/5 = 0.6"
    assert "3/8" in shown(lesson, "table")
    assert shown(lesson, "last") == "[3/5 = 0.6, 0.5]"
    cell(lesson, "panel").get_by_role("slider").press("End")
    lesson.get_by_text("A 1 comes 1/2 of the time.").wait_for()
    cell(lesson, "rolls").get_by_role("button", name="Roll 10,000").click()
    lesson.get_by_text("10,000 rolls").wait_for()
    assert "beyond" not in shown(lesson, "rolls")  # as a 6 from the original d6 would be

    assert not shown(lesson, "diagram")
    assert "shows the original lesson" in cell(lesson, "diagram").inner_text()
    assert lesson.get_by_text("Its words still describe the original").count() == 1
    assert not serious_findings(lesson) and not scrolls_sideways(lesson)

    lesson.get_by_role("button", name="Reset the lesson").click()
    assert source_in(cell(lesson, "rule")) == CELLS["rule"]
    assert shown(lesson, "rule") == "1/6 ≈ 0.1667" and shown(lesson, "diagram")


def test_a_folded_cell_can_add_a_d20_to_its_slider(lesson):
    edit(cell(lesson, "panel"), "[4, 6]", "[4, 6, 20]")
    run(cell(lesson, "panel"))
    cell(lesson, "panel").get_by_role("slider").press("End")
    lesson.get_by_text("A 1 comes 1/20 of the time.").wait_for()


def test_a_run_keeps_nothing_from_the_one_before(lesson):
    edit(cell(lesson, "last"), CELLS["last"], "SIDES += 1\nSIDES")
    for _ in range(2):
        run(cell(lesson, "last"))
        assert shown(lesson, "last") == "7"


def test_an_error_further_down_points_at_the_readers_line(lesson):
    edit(cell(lesson, "rule"), "Fraction(1, sides)", "Fraction(1, sides - 4)")
    said = run(cell(lesson, "rule"))
    assert "further down" in said and "Line 2 of your code above. This divides by zero." in said
    assert "sides - 4" in cell(lesson, "rule").locator(".faulty").inner_text()
    assert not shown(lesson, "last")
    assert not serious_findings(lesson)


def test_exercises_are_checked_and_a_slip_in_one_holds_up_no_other(lesson):
    edit(cell(lesson, "number"), "...", "chanse(6)")
    assert "Nothing is called “chanse”" in run(cell(lesson, "number"))
    edit(cell(lesson, "coding"), "return ...", ALL_RED)
    run(cell(lesson, "coding"))
    assert shown(lesson, "coding").startswith("Right.")
    edit(cell(lesson, "number"), "chanse(6)", "2 * chance(SIDES)")
    run(cell(lesson, "number"))
    assert repr(check("archer-d12", "1/3")) in shown(lesson, "number")
    assert lesson.get_by_text("2 of 2 exercises right").is_visible()
    saved = json.loads(lesson.evaluate("localStorage['dicelib-progress /course/']"))["exercises"]
    assert saved["all-red"]["feedback"]["correct"] and saved["archer-d12"]["answer"] == "1/3"


def test_an_exercise_can_be_worked_in_python_while_the_code_is_hidden(page):
    page.get_by_role("switch", name="Hide code").tap()
    assert not cell(page, "rule").locator(".edit").is_visible()
    edit(cell(page, "number"))
    assert cell(page, "number").locator(".cm-content").is_visible()


def test_an_endless_loop_is_stopped_by_keyboard_and_the_next_run_works(lesson):
    rule, keys = cell(lesson, "rule"), lesson.keyboard
    edit(rule, "SIDES = 6", "while True: pass")
    keys.press("Shift+Enter")
    rule.get_by_role("button", name="Stop").wait_for()
    lesson.wait_for_timeout(1000)
    for key in "Escape", "Tab", "Tab", "Tab", "Enter":
        keys.press(key)
    rule.locator(".results").get_by_text("This was stopped.").wait_for()
    edit(rule, "while True: pass", "SIDES = 2")
    keys.press("Shift+Enter")
    lesson.get_by_text("[1/2 = 0.5, 0.5]").wait_for(timeout=STARTING)


def test_edits_survive_a_reload_and_come_with_the_notebook(page):
    edit(cell(page, "table"), "(4, 8)", "(4, 12)")
    page.reload()
    cell(page, "table").locator(".cm-line", has_text="(4, 12)").wait_for()
    assert not shown(page, "table") and shown(page, "rule")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    notebook = nbformat.read(download.value.path(), 4)
    nbformat.validate(notebook)
    sources = {each.id: each.source for each in notebook.cells if each.cell_type == "code"}
    assert sources == CELLS | {"table": CELLS["table"].replace("(4, 8)", "(4, 12)")}


def test_an_older_tab_takes_up_an_edit_and_does_not_overwrite_it(page):
    edit(cell(page, "table"))
    other = page.context.new_page()
    open_page(other, page.url)
    edit(cell(other, "table"), "(4, 8)", "(4, 12)")
    cell(page, "table").locator(".cm-line", has_text="(4, 12)").wait_for()
    assert not shown(page, "table")
    edit(cell(page, "table"), "Chance", "Odds")
    other.reload()
    cell(other, "table").locator(".cm-line").first.wait_for()
    both = CELLS["table"].replace("(4, 8)", "(4, 12)").replace("Chance", "Odds")
    assert source_in(cell(other, "table")) == both


def test_the_engine_rolls_on_when_the_recorded_rolls_run_out(page):
    rolls = cell(page, "rolls")
    for total in "10,000", "20,000":
        rolls.get_by_role("button", name="Roll 10,000").click()
        rolls.get_by_text(f"{total} rolls so far").wait_for()
    assert not page.locator("iframe").count()
    rolls.get_by_role("button", name="Roll 10,000").click()
    rolls.get_by_text("30,000 rolls so far").wait_for(timeout=STARTING)
    assert page.locator("iframe").count() == 1  # the engine's sandbox
    labels = rolls.locator(".values text").all_text_contents()
    counts = [int(label.replace(",", "")) for label in labels]
    assert len(counts) == 6 and sum(counts) == 30_000 and min(counts) > 4_500


def test_a_new_release_loses_no_edit(page):
    cells = {
        "99_coins/another-id": {"source": "SIDES = 'moved'", "original": CELLS["rule"]},
        "99_coins/last": {"source": "'changed'", "original": "what the cell once was"},
        "99_coins/gone": {"source": "'<b>removed</b>'", "original": "a cell that has gone"},
        "99_coins/broken": {"source": 3},
    }
    record = json.dumps({"version": 1, "cells": cells})
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [RECORD, record])
    page.reload()
    page.get_by_text("'<b>removed</b>'").wait_for()
    edit(cell(page, "last"))
    write(cell(page, "last"), "'newer'")
    page.reload()
    page.get_by_text("'<b>removed</b>'").wait_for()
    assert source_in(cell(page, "rule")) == "SIDES = 'moved'"
    assert source_in(cell(page, "last")) == "'newer'"
    page.get_by_role("button", name="Use my version").click()
    assert source_in(cell(page, "last")) == "'changed'"


def test_editing_works_in_other_browsers(driver, address):
    from selenium.webdriver import ActionChains, Keys

    def replace_code_and_run(source):
        find(driver, "[data-cell=rule] .cm-content").click()
        keys = ActionChains(driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
        keys.send_keys(source).perform()
        find(driver, "[data-cell=rule] .workbench .primary").click()

    driver.get(f"{address}99_coins.html")
    find(driver, "[data-cell=rule] .edit").click()
    replace_code_and_run("chance = str; SIDES = 3")
    driver.find_element("xpath", "//*[@role='status'][starts-with(., 'Done')]")
    find(driver, "[data-cell=panel] .results:not([hidden]) [name=sides]").send_keys(RIGHT_ARROW)
    assert driver.find_element("xpath", "//figcaption[.='A 1 comes 6 of the time.']")
    replace_code_and_run("while 1: pass")
    driver.find_element("xpath", "//button[.='Stop']").click()
    assert find(driver, "[data-cell=rule] .mistake").text == "This was stopped."
