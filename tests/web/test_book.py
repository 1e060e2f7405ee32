"""What a teacher may write in a lesson, and the styles that are left once the unused ones go."""

import re
from zlib import crc32

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.web.reading import PHONE, open_page, visiting
from tests.web.test_new_lesson import own_cache, write_course  # noqa: F401
from web.course import read_course
from web.errors import BuildError
from web.serving import serving

LINKS = ["calculators.html#v1/rolls/a=3d6", "07_other.html?present", "data/rules.pdf#page=3"]
CELLS = [
    new_markdown_cell("# 99. Coins\n\nThere are $n \\choose k$, and each has $1 \\over 2$."),
    new_markdown_cell(" ".join(f"[Go]({link})" for link in [*LINKS, "#Further-on"])),
    new_code_cell("# Your work goes here."),
    new_markdown_cell("```python\nleft_open = True"),
    new_markdown_cell("## Further on" + "\n\nMore words." * 50),
]


def built(folder, **notebooks):
    from web.build import Edition, build_pages

    course = read_course(write_course(folder / "course", **notebooks), solutions=True)
    build_pages(folder / "site", course, Edition())
    return folder / "site"


@pytest.fixture(scope="module")
def site(own_cache, tmp_path_factory):  # noqa: F811
    return built(tmp_path_factory.mktemp("book"), **{"99_coins": CELLS})


@pytest.fixture(scope="module")
def lesson(site):
    from bs4 import BeautifulSoup  # only a site's builder has it

    return BeautifulSoup((site / "99_coins.html").read_text("utf-8"), "html.parser").article


def test_punctuation_stays_out_of_a_fraction(lesson):
    assert [fraction.get_text() for fraction in lesson.select("mfrac")] == ["nk", "12"]
    assert [formula.get_text() for formula in lesson.select("math")] == ["(nk),", "12."]


def test_only_a_link_to_a_notebook_or_a_heading_is_rewritten(lesson):
    assert [link["href"] for link in lesson.find_all("a", string="Go")] == [*LINKS, "#further-on"]


def test_a_cell_of_comments_is_not_folded_as_imports(lesson):
    assert "Your work" in lesson.select_one(".cell").get_text() and not lesson.select("details")


def test_a_block_of_code_that_is_left_open_ends_with_its_cell(lesson):
    assert lesson.select("pre")[-1].get_text().strip() == "left_open = True"
    assert lesson.select("#further-on h2")


@pytest.mark.usefixtures("own_cache")
def test_a_notebook_with_the_name_of_a_page_is_not_dropped_in_silence(tmp_path):
    with pytest.raises(BuildError, match=r"Rename homework\.ipynb"):
        built(tmp_path, homework=[new_markdown_cell("# Week 1")])


def test_a_link_to_a_section_lands_below_a_phones_header(browser, site):
    with (
        serving(site, "/book/") as address,
        visiting(browser, address, **PHONE, service_workers="block") as page,
    ):
        open_page(page, f"{address}99_coins.html#further-on")
        page.wait_for_function("scrollY > 0")
        header, heading = (page.locator(part).bounding_box() for part in [".mobile-header", "h2"])
        assert heading["y"] >= header["y"] + header["height"]


def test_the_teachers_page_keeps_the_styles_of_what_python_writes_later(site):
    styles = (site / "_static/styles/furo.css").read_text("utf-8")
    assert "kbd" in styles and "h4" in styles and "readthedocs" not in styles


@pytest.mark.parametrize("page", ["99_coins.html", "teach.html"])
def test_the_address_of_a_style_sheet_or_script_follows_its_content(site, page):
    html = (site / page).read_text("utf-8")
    links = re.findall(r'"(_static/[^"]+\.(?:css|js))(?:\?v=(\w+))?"', html)
    assert len(links) >= 6
    for name, stamp in links:
        assert stamp == f"{crc32((site / name).read_bytes()):08x}", name
