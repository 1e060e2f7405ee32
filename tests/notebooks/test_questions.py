"""Guesses, quick checks and things to try have the form in docs/contributing/lessons.md."""

import re
from fractions import Fraction

import pytest

from dicelib.classroom import exercises
from tests.notebooks import course
from tests.notebooks.test_prose import GIVES

FOLD = r"<details><summary>([^<\n]+)</summary>\n\n(.+?)\n\n</details>"
TYPED = r"[-−]?[\d,]*\.?\d+(?:/[\d,]+)?%?"

each_lesson = pytest.mark.parametrize("name", course.LESSONS)


def prose(name):
    return "\n\n".join(cell.source for cell in course.cells(name, "markdown"))


def choices(source):
    """Each choice's reply. The folds stand together, and end their cell."""
    folds = re.findall(FOLD, source, flags=re.S)
    after = re.sub(rf"{FOLD}|<!--.*?-->", "", source[source.index("<details>") :], flags=re.S)
    assert not after.strip(), source
    assert 2 <= len(folds) == len(dict(folds)), source
    assert not [label for label, _ in folds if re.search("[$*`]", label)], "Choices are plain text."
    return dict(folds)


@each_lesson
@pytest.mark.parametrize("words", ["Guess first.", "Your guess.", "Quick check."])
def test_each_question_opens_a_cell(name, words):
    assert prose(name).count(f"**{words}**") == len(course.opening_with(name, words)) > 0


@each_lesson
def test_each_guess_comes_back_with_the_same_choices(name):
    guesses = course.opening_with(name, "Guess first.")
    asked = [tuple(re.findall(r"(?m)^- (.*)", source)) for source in guesses]
    returned = [tuple(choices(source)) for source in course.opening_with(name, "Your guess.")]
    assert sorted(asked) == sorted(returned)
    assert len(set(asked)) == len(asked), "A guess is remembered by its choices."


@each_lesson
def test_the_guess_is_on_the_first_screen(name):
    before = prose(name).partition("**Guess first.**")[0]
    assert len(re.sub(r"\]\(.*?\)|<!--.*?-->", "", before).split()) <= 120


@each_lesson
def test_a_quick_check_has_one_right_choice_and_a_reply_to_each(name):
    for source in course.opening_with(name, "Quick check."):
        replies = choices(source)
        (right,) = [label for label in replies if not replies[label].startswith("**Not yet.** ")]
        assert replies[right].startswith("**Right.** "), source
        if all(re.fullmatch(TYPED, label) for label in replies):
            values = {course.value_and_slack(label.replace("−", "-"))[0] for label in replies}
            assert len(values) == len(replies), source
            tied = [number for _, number in re.findall(GIVES, source)]
            assert right.replace("−", "-") in tied, f"Tie {right} to code: {source}"


@each_lesson
def test_a_rounded_right_choice_says_about(name):
    """Otherwise a reader who types the exact answer would be told that it is wrong."""
    with course.running(name) as (scope, _):
        for source in course.opening_with(name, "Quick check."):
            right = re.search(r"<summary>([^<]+)</summary>\s+\*\*Right", source)[1]
            ties = [code for code, number in re.findall(GIVES, source) if number == right]
            if ties and re.search("[.%]", right):  # a later tie may be for a number in a reply
                exact = eval(ties[0], {"Fraction": Fraction} | scope)
                assert abs(exact - course.value_and_slack(right)[0]) < 1e-12, source


@each_lesson
def test_the_right_choice_moves_about(name):
    checks = [choices(source).values() for source in course.opening_with(name, "Quick check.")]
    places = {[reply.startswith("**Right") for reply in replies].index(True) for replies in checks}
    assert len(places) > 1


@each_lesson
def test_things_to_try_ask_before_they_tell(name):
    text = prose(name)
    assert "Things to try:" not in text
    folded = re.findall(r"\*\*Try it\.\*\* [^\n]+\n\n<details><summary>What to notice<", text)
    assert len(folded) == text.count("**Try it.**")


@each_lesson
def test_a_lesson_has_a_coding_exercise(name):
    code = "\n".join(cell.source for cell in course.cells(name, "code"))
    assert any("function" in exercises._exercises()[one] for one in course.exercises_in(code))
