"""Every page in a browser: on a phone and on a desktop, in both themes, and on paper."""

import pytest

from tests.web.reading import (
    COURSE,
    DESKTOP,
    PHONE,
    WEIGHT,
    load_pictures,
    open_page,
    serious_findings,
    settle,
    visiting,
)

PAGES = [f"{notebook.page}.html" for notebook in COURSE] + ["search.html?q=explode", "device.html"]
HEAVIEST = 700_000  # bytes, uncompressed

UNFOLD = "document.querySelectorAll('article details').forEach(fold => fold.open = true)"
FOLD_CODE = "document.querySelectorAll('details.code').forEach((fold, n) => fold.open = n === 0)"
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# A text's size on the screen is its font's size, times whatever its SVG is scaled by.
UNREADABLE = """() => [...document.querySelectorAll('.chart :is(text, div, span)')].filter(part => {
  if (part.childElementCount || !part.textContent || !part.checkVisibility()) return false;
  const matrix = part.getScreenCTM?.() ?? {a: 1, b: 0};
  const size = parseFloat(getComputedStyle(part).fontSize) * Math.hypot(matrix.a, matrix.b);
  const {left, right} = part.getBoundingClientRect();
  return size < 11 || left < 0 || right > innerWidth;
}).map(part => part.textContent)"""


def check_layout(page):
    settle(page)
    assert page.evaluate(SIDEWAYS) == 0
    assert page.evaluate(UNREADABLE) == []


@pytest.mark.parametrize("name", PAGES)
def test_a_page_can_be_read_anywhere(browser, address, name):
    with visiting(browser, address, **PHONE, service_workers="block") as page:
        missing = []
        page.on("response", lambda response: response.ok or missing.append(response.url))
        open_page(page, address + name)
        load_pictures(page)
        page.evaluate(UNFOLD)
        check_layout(page)
        if name[0].isdigit():
            assert 200_000 < page.evaluate(WEIGHT) < HEAVIEST
        page.evaluate(FOLD_CODE)  # axe is slow on code, and one fold is like another
        assert serious_findings(page) == []

        page.set_viewport_size(DESKTOP["viewport"])
        page.emulate_media(color_scheme="dark")
        check_layout(page)
        assert serious_findings(page) == []
        assert missing == []


def test_the_theme_button_darkens_the_charts_too(page, address):
    open_page(page, address)
    colors = """() => [getComputedStyle(document.body).backgroundColor,
      getComputedStyle(document.querySelector('.chart .values')).fill]
      .map(color => Number(color.match(/\\d+/)[0]))"""
    paper, ink = page.evaluate(colors)
    assert paper > 200 and ink < 60
    page.locator(".theme-toggle:visible").tap()
    paper, ink = page.evaluate(colors)
    assert paper < 60 and ink > 200


def test_search_finds_a_lesson_and_quotes_its_prose(browser, address):
    with visiting(browser, address, **DESKTOP) as page:
        open_page(page, address)
        page.get_by_role("textbox", name="Search").fill("Benny")
        page.keyboard.press("Enter")
        found = page.locator("ul.search li:has(a[href^='05_']) .context").first
        assert "Benn" in found.inner_text()
        assert not any(code in found.inner_text() for code in ["import ", "def ", "\\frac", '{"'])


def test_a_diagram_opens_at_full_size(page, address):
    open_page(page, address + "02_exploding_dice.html")
    diagram = page.locator(".zoom img").first
    assert len(diagram.get_attribute("alt")) > 30
    diagram.tap()
    assert page.locator("dialog img").bounding_box()["width"] > 2 * diagram.bounding_box()["width"]
    page.get_by_role("button", name="Close").tap()
    page.locator("dialog").wait_for(state="detached")


def test_a_handout_has_the_lesson_and_no_answers(browser, address):
    with visiting(browser, address, **PHONE, color_scheme="dark") as page:
        open_page(page, address + "01_counting_outcomes.html")
        on_screen = page.locator(".chart svg[role]").first.get_attribute("width")
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert int(page.locator(".chart svg[role]").first.get_attribute("width")) > int(on_screen)
        page.emulate_media(media="print")
        for part in ["details", ".sidebar-drawer", ".related-pages", "input[type=range]"]:
            assert page.locator(part).count() and not page.locator(f"{part}:visible").count()
        assert page.locator(".controls b").first.is_visible()
        assert page.evaluate("getComputedStyle(document.body).color") == "rgb(0, 0, 0)"


def test_no_line_begins_with_the_punctuation_of_a_formula(site):
    from bs4 import BeautifulSoup  # only a site's builder has it

    pages = [path.read_text("utf-8") for path in site.glob("[0-9]*.html")]
    assert sum(page.count('class="katex"') for page in pages) > 500
    for page in pages:
        for formula in BeautifulSoup(page, "html.parser").select("span.math"):
            assert not str(formula.next_sibling).startswith((",", ".", ")"))
