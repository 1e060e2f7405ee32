"""Guesses and quick checks on the site."""

import json

import pytest

from tests.web.reading import open_page, serious_findings


@pytest.fixture
def questions(page, address):
    page.route("**/worker.js*", lambda route: route.abort())  # they need no engine
    open_page(page, f"{address}16_given_that.html")
    return page.locator(".dicelib-question").all()


def reply(question):
    return question.get_by_role("status").inner_text()


def test_the_guess_is_one_tap_on_the_first_screen_and_comes_back(page, questions):
    guess, its_return = questions[:2]
    button = guess.get_by_role("button", name="About 10")
    box = button.bounding_box()
    assert box["y"] + box["height"] <= page.viewport_size["height"]
    button.tap()
    assert "rescues" not in reply(guess)
    assert "You guessed “About 10”" in reply(its_return) and "rescues" in reply(its_return)


def test_a_typed_number_gets_the_reply_that_fits(questions):
    table = questions[3]  # 9/24 is right, and 9/48 and 9/18 are slips
    replies = {
        **dict.fromkeys(["9/24", "3 / 8", "0.375", ".38", "37.5 %", "0,375", "3 in 8"], "Right."),
        **dict.fromkeys(["1/2", "50%", "0.5"], "keeps the top row"),
        **dict.fromkeys(["19/50", "0.39", "0", "-3/8"], "Try again"),
        **dict.fromkeys(["", "3/0", "3:5", "<b>x</b>"], "one number"),
        "0.19": "whole table",
        "0.4": "too rough",
        "37.5": "% sign",
    }
    for text, words in replies.items():
        table.get_by_role("textbox").fill(text)
        assert not reply(table).strip(), "A reply goes when its number does."
        table.get_by_role("textbox").press("Enter")
        assert words in reply(table), text


def test_a_rounded_choice_takes_a_more_exact_answer(page, address):
    open_page(page, f"{address}06_counting_hits.html")
    bet = page.locator(".dicelib-question", has_text="his second bet")
    replies = {"49.14%": "Right.", "0.491404": "Right.", "49%": "Right.", "2/3": "expected number"}
    for text, words in (replies | {"49.2%": "Try again", "0.5": "too rough"}).items():
        bet.get_by_role("textbox").fill(text)
        bet.get_by_role("textbox").press("Enter")
        assert words in reply(bet), text


def test_choices_wait_until_they_are_asked_for(questions):
    table = questions[3]
    assert "9/24" not in table.inner_text()
    table.get_by_role("button", name="Show choices").tap()
    table.get_by_role("button", name="9/24").tap()
    assert reply(table).startswith("Right.")


def test_answers_are_remembered_but_not_printed(page, questions):
    guess, its_return, typed, _, chosen = questions
    guess.get_by_role("button", name="About 50").tap()
    typed.get_by_role("textbox").fill("100%")
    typed.get_by_role("button", name="Check").tap()
    chosen.get_by_role("button", name="Independent").tap()
    page.reload()
    assert "About 50" in reply(its_return)
    assert reply(typed).startswith("Right.") and reply(chosen).startswith("Right.")
    assert serious_findings(page) == []
    (record,) = [v for k, v in page.evaluate("({...localStorage})").items() if "questions" in k]
    assert json.loads(record)["version"] == 1

    page.emulate_media(media="print")
    printed = " ".join(question.inner_text() for question in questions)
    assert "Mutually exclusive" in printed
    assert "Right." not in printed and "You guessed" not in printed
    assert not typed.get_by_role("textbox").is_visible()
    look = "buttons => buttons.map(button => getComputedStyle(button).backgroundColor)"
    assert len(set(chosen.get_by_role("button").evaluate_all(look))) == 1
