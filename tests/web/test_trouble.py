"""When something fails to load, the page says so, and trying again works."""

import pytest

from tests.web.live_pages import STARTING
from tests.web.reading import open_page, settle

LESSON = "01_counting_outcomes.html"
EXERCISE = "[data-exercise=archer-d12]"


def check(page):
    page.locator(EXERCISE).get_by_role("button", name="Check").click()


def reply(page):
    done = f"{EXERCISE} .quiz-reply:is([data-state=right], [data-state=note])"
    return page.inner_text(done, timeout=STARTING)


def with_answer(page, address):
    """The answer is in its box, and nothing has woken the engine."""
    open_page(page, address + LESSON)
    page.locator(f"{EXERCISE} input").evaluate("box => box.value = '1/3'")


def test_a_stalled_download_ends_in_a_message(page, address):
    page.clock.install()
    page.context.route("**/runtime-*.pack", lambda route: None)
    with_answer(page, address)
    with page.expect_request("**/runtime-*.pack"):
        check(page)
    page.clock.run_for(31_000)
    assert "Check your connection" in reply(page)


def test_a_damaged_pack_is_fetched_again_past_every_cache(page, address, site):
    whole = next(site.glob("engine/dicelib-*")).read_bytes()
    bodies = [whole[:1000], bytes(len(whole)), whole]
    page.context.route("**/dicelib-*.pack", lambda route: route.fulfill(body=bodies.pop(0)))
    page.add_init_script("""const usual = fetch; window.modes = [];
      Object.defineProperty(window, 'caches', {value: undefined});  // as on a plain http address
      window.fetch = (url, how) => {
        if (/dicelib-.*pack/.test(url)) modes.push(how.cache);
        return usual(url, how);
      }""")
    with_answer(page, address)
    check(page)
    assert "Check your connection" in reply(page)
    check(page)
    assert reply(page).startswith("Right")
    assert page.evaluate("modes") == ["default", "reload", "reload"]


def test_a_webassembly_failure_ends_in_a_message(page, address, site):
    failing = "WebAssembly.instantiateStreaming = () => Promise.reject(new RangeError('memory'));"
    worker = failing + (site / "_static/js/worker.js").read_text("utf-8")
    page.context.route(
        "**/js/worker.js*", lambda route: route.fulfill(body=worker, content_type="text/javascript")
    )
    with_answer(page, address)
    check(page)
    assert "couldn't start the engine" in reply(page)


@pytest.mark.parametrize("script", ["live.js*", "exercises-*.js"])
def test_a_script_that_fails_to_load_leaves_a_message(browser, address, script):
    with browser.new_page() as page:  # the error is expected here
        page.route(f"**/js/{script}", lambda route: route.abort())
        page.goto(address + LESSON)
        assert "didn't load" in page.inner_text(".trouble")
        words = page.eval_on_selector(EXERCISE, "box => getComputedStyle(box, '::before').content")
        assert "missing" in words


def test_an_old_browser_is_told_what_it_needs(page, address):
    open_page(page, address + LESSON)
    assert not page.locator(".trouble").count()
    page.add_init_script("delete window.DecompressionStream")
    page.reload()
    assert "Safari 16.4" in page.inner_text(".trouble")


def test_a_link_to_a_section_lands_on_it(page, address):
    held = []
    page.route("**/js/exercises-*.js", lambda route: held.append(route))
    page.add_init_script("""addEventListener('DOMContentLoaded', () =>
      document.body.style.overflowAnchor = 'none')""")  # as in Safari
    page.goto(f"{address}{LESSON}#recap")
    page.wait_for_timeout(1500)
    held[0].continue_()
    page.wait_for_selector(f"{EXERCISE} input")
    settle(page)
    assert 0 <= page.locator("#recap > h2").bounding_box()["y"] < 150


def test_the_host_is_given_a_page_for_missing_files(site):
    assert "no such page" in (site / "404.html").read_text("utf-8")
