"""The start page's routes, the progress on its map, and the "Hide code" switch."""

import json
import re

import pytest

from tests.web.reading import COURSE, open_page, serious_findings
from web.course import routes_of, source_of

ROUTES = routes_of(COURSE)
FIRST = "01_counting_outcomes.html"


def numbers(route):
    return [int(page[:2]) for page in route.pages if page[0].isdigit()]


def test_there_are_three_routes_and_the_first_course_ascends():
    assert len(ROUTES) == 3
    assert numbers(ROUTES[0]) == [1, 2, 3, 4, 6, 16, 17, 18, 19, 14]


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_a_route_reaches_no_lesson_before_those_that_it_needs(route):
    rows = re.findall(r"^\| (\d+) \|.*\|(.*)\|$", source_of(COURSE[0].cells[-1]), re.MULTILINE)
    needs = {int(lesson): set(map(int, re.findall(r"\d+", needed))) for lesson, needed in rows}
    for place, lesson in enumerate(numbers(route)):
        assert needs[lesson] <= set(numbers(route)[:place]), lesson


def test_next_follows_the_chosen_route(page, address, site):
    def link(selector):
        return page.get_attribute(selector, "href")

    open_page(page, address)
    page.get_by_role("link", name="Take this route").first.tap()
    page.wait_for_url(address + FIRST)
    pages = [f"{name}.html" for name in ROUTES[0].pages if (site / f"{name}.html").exists()]
    stops = ["index.html", *pages, "index.html#choose-a-route"]
    for before, here, after in zip(stops, stops[1:], stops[2:], strict=False):
        page.goto(address + here)
        assert [link(".prev-page"), link(".next-page")] == [before, after]


@pytest.mark.parametrize("place", range(3))
def test_each_route_ends_with_a_way_back(page, address, place):
    open_page(page, address)
    page.get_by_role("link", name="Take this route").nth(place).tap()
    page.wait_for_url(address + FIRST)
    open_page(page, f"{address}{ROUTES[place].pages[-1]}.html")
    page.get_by_role("link", name="Choose another route").tap()
    page.wait_for_url("**#choose-a-route")


def test_the_map_shows_what_was_read_and_solved(page, address):
    right = {"answer": "1/3", "feedback": {"correct": True, "heading": "Right", "message": ""}}
    record = {"version": 1, "exercises": {"archer-d12": right, "galileo-nine": {"answer": "1"}}}
    open_page(page, address)
    row = page.locator(f"tr:has(a[href='{FIRST}']) .map-progress")
    assert row.text_content() == ""

    page.get_by_role("link", name="Take this route").first.tap()
    page.locator("#recap").scroll_into_view_if_needed()
    page.wait_for_function("localStorage['dicelib-reader /a/course/'].includes('finished')")
    exercises = page.locator("[data-exercise], .cell.keep-code").count()
    page.evaluate("text => localStorage['dicelib-progress /a/course/'] = text", json.dumps(record))
    open_page(page, address)
    assert row.text_content() == f"✓ Read · 1 of {exercises} exercises right"
    assert page.get_by_role("link", name="Carry on with").get_attribute("href") != FIRST
    assert serious_findings(page) == []


def test_hiding_the_code_keeps_the_results_and_is_remembered(page, address):
    code = page.locator(".cell:not(.keep-code) > .highlight-python:visible, details.code:visible")
    results = page.locator(":is(figure, pre.output, .math, .keep-code pre):visible")
    open_page(page, address + FIRST)
    shown, kept = code.count(), results.count()
    page.get_by_role("switch", name="Hide code").tap()
    assert shown > 5 and (code.count(), results.count()) == (0, kept)
    open_page(page, address + "04_target_numbers.html")
    assert code.count() == 0
    page.get_by_role("switch", name="Hide code").press("Space")
    assert code.count() > 5
