"""Present mode, on a projector and on a phone."""

import pytest

from tests.web.editing import edit, run
from tests.web.reading import COURSE, open_page, serious_findings, settle, visiting

LESSON = "16_given_that.html"
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
# Steps through every slide, and notes what each shows.
EVERY_SLIDE = """async () => {
  const seen = [], next = [...document.querySelectorAll('.present-bar button')].at(-1);
  const showing = selector => [...document.querySelectorAll(`article :is(${selector})`)]
    .filter(part => part.checkVisibility());
  const figures = [...document.querySelectorAll('figure')];
  for (let more = true; more; next.click()) {
    for (let frames = 0; frames < 4; frames++) await new Promise(requestAnimationFrame);
    seen.push({
      text: document.querySelector('article').innerText.trim(),
      figures: showing('figure').map(figure => figures.indexOf(figure)),
      answers: showing('details[open], .reply.is-shown, .quiz-reply, .highlight')
        .filter(part => !part.closest('.calculator')).length,  // its folds hold options
    });
    more = !next.disabled;
  }
  return seen;
}"""


@pytest.fixture
def room(browser, address):
    with visiting(browser, address, **PROJECTOR) as page:
        yield page


def present(page):
    page.get_by_role("button", name="Present").click()
    page.wait_for_selector(".present-bar")


def step_to(page, selector):
    while not page.locator(f"{selector}:visible").count():
        assert page.get_by_role("button", name="Next").is_enabled(), selector
        page.keyboard.press("PageDown")
    settle(page)
    return page.locator(f"{selector}:visible").first


@pytest.mark.parametrize("lesson", [each.page for each in COURSE[1:] if each.page[0].isdigit()])
def test_a_lesson_presents_its_questions_and_pictures_and_no_answer(room, address, lesson):
    open_page(room, f"{address}{lesson}.html")
    questions = room.inner_text("article").count("Quick check.")
    figures = room.locator("figure").count() - room.locator("#exercises figure").count()
    room.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    present(room)
    slides = room.evaluate(EVERY_SLIDE)
    assert all(slide["text"] and not slide["answers"] for slide in slides)
    assert sum(slide["text"].count("Quick check.") for slide in slides) == questions
    assert len({figure for slide in slides for figure in slide["figures"]}) >= figures


def test_an_answer_shows_only_when_asked_for_even_if_it_was_saved(room, address):
    open_page(room, address + LESSON)
    present(room)
    check = step_to(room, ".dicelib-question:has-text('Quick check.')")
    assert "Right." not in check.inner_text()
    room.keyboard.press("b")  # a clicker's third button
    assert "Right." in check.inner_text()
    assert serious_findings(room) == []
    room.keyboard.press("ArrowRight")
    room.keyboard.press("ArrowLeft")
    assert check.is_visible() and "Right." not in check.inner_text()
    check.get_by_role("button").first.click()
    assert check.get_by_role("status").inner_text().startswith(("Right.", "Not yet."))


def test_a_panel_is_large_and_live_and_keeps_its_arrow_keys(room, address):
    open_page(room, f"{address}01_counting_outcomes.html?present")
    panel = step_to(room, "figure.panel:has(.chart)")
    size = "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    assert panel.locator("svg text").first.evaluate(size) > 16
    box = panel.bounding_box()
    assert box["x"] + box["width"] <= 1280 and box["y"] + box["height"] <= 720 - 64
    before = panel.locator("figcaption").inner_text()
    panel.get_by_role("slider").first.press("ArrowRight")
    panel.locator("figcaption").filter(has_not_text=before).wait_for()
    room.keyboard.press("PageUp")
    assert not room.locator("figure.panel:has(input:focus)").count()
    room.keyboard.press("Escape")
    assert room.locator("#recap").is_visible() and not room.locator(".present-bar").count()


def test_each_guess_comes_back_with_its_own_answer(room, address):
    open_page(room, f"{address}17_which_die_was_it.html")
    guesses = room.locator(".dicelib-question:has-text('Guess first.') .choices")
    first, second = guesses.all_text_contents()
    present(room)
    returns = []
    while room.get_by_role("button", name="Next").is_enabled():
        room.keyboard.press("PageDown")
        if room.locator(".on-stage:has-text('Guess first.')").count():
            asked = room.text_content(".on-stage .choices")
            room.keyboard.press("a")
            if "Your guess." in room.text_content(".on-stage"):
                returns.append((asked, room.text_content(".on-stage .choices")))
    assert returns == [(first, first), (second, second)]


def test_an_edited_lesson_has_the_same_slides_and_says_which_are_out_of_date(room, address):
    def slides():
        present(room)
        seen = room.evaluate(EVERY_SLIDE)
        room.keyboard.press("Escape")
        return seen

    open_page(room, address + LESSON)
    published = slides()
    name = room.locator(".cell:has(.edit):has(.chart)").last.get_attribute("data-cell")
    cell = room.locator(f"[data-cell='{name}']")
    edit(cell)
    room.keyboard.insert_text("# Mine\n")
    assert any("Out of date" in slide["text"] for slide in slides())
    assert run(cell).startswith("Done.")
    edited = slides()
    assert len(edited) == len(published) and all(slide["text"] for slide in edited)


def test_pressing_present_twice_opens_it_once(room, address):
    open_page(room, address + LESSON)
    room.locator("#present").evaluate("button => { button.click(); button.click(); }")
    room.wait_for_selector(".present-bar")
    settle(room)
    assert room.locator(".present-bar").count() == 1


def test_a_phone_steps_by_taps(page, address):
    open_page(page, address + LESSON)
    present(page)
    page.get_by_role("button", name="Next").tap()
    assert page.inner_text(".present-where").startswith("2 of ")
    assert not page.locator("h1").is_visible()
    page.get_by_role("button", name="Close").tap()
    assert page.locator("h1").is_visible()
