"""The Teach page and the homework page, from a new assignment to a gradebook's import."""

import csv
import io
import subprocess
import sys
from zipfile import ZipFile

import pytest

from dicelib_tools.homework import codes, making
from dicelib_tools.homework.assignment import LETTERS, from_json
from dicelib_tools.homework.roster import Student
from tests.web.reading import DESKTOP, PHONE, serious_findings, visiting
from tests.web.teaching import downloaded, go, idle, open_record, open_teach, press, upload

expect = pytest.importorskip("playwright.sync_api").expect
SLOW = {"timeout": 60_000}
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
WORDS = '<img src=x onerror="throw 1"> =1+1 & so on'
CANVAS = """\
Student,ID,SIS Login ID,Section,Quiz 1 (901),Homework 1 (902)
    Points Possible,,,,5,9
"Lee, Ana",11,alee,P1,4,
"Ruiz, Zoë",12,zruiz,P1,5,
"Okafor, Ben",13,bokafor,P2,3,
"Park, Dev",14,dpark,P2,2,
"""


def look(page):
    assert page.evaluate(SIDEWAYS) == 0
    assert serious_findings(page) == []


def rows_in(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def parts_for(assignment, name):
    """The student's parts, with their keys."""
    (hand_in,) = codes.codes_in(codes.hand_in_code(assignment, name, {}, 0), assignment)
    return [p for q in codes.questions_of(assignment, hand_in.versions) for p in q.parts]


def start(phone, name):
    phone.get_by_label("Your full name").fill(name, **SLOW)
    phone.get_by_role("button", name="Start").click()
    expect(phone.get_by_text("Answering as")).to_contain_text(name, **SLOW)


def box(phone, part):
    return phone.get_by_label(f"Your answer to {part.label}", exact=True)


def answer_rightly(phone, parts):
    for part in parts:
        if part.options:
            box(phone, part).get_by_label(f"{LETTERS[int(part.answer) - 1]}. ").check()
        else:
            box(phone, part).fill(part.answer or WORDS)


def code_from(phone, button="Make my code"):
    phone.get_by_role("button", name=button, exact=True).click()
    expect(phone.get_by_role("button", name="Copy the code")).to_be_enabled(**SLOW)
    return phone.get_by_label("Your code").input_value()


def careful_student(phone, parts):
    """Types 67 for a chance, is asked about it, and corrects it after making a code."""
    chance = next(part for part in parts if part.kind == "chance")
    box(phone, chance).fill("67")
    expect(phone.locator(".query")).to_contain_text("needs its % sign", **SLOW)
    phone.get_by_role("button", name="Make my code").click()
    expect(phone.locator(".lines")).to_contain_text("needs its % sign")
    look(phone)
    first = code_from(phone, "Make my code anyway")
    box(phone, chance).fill(chance.answer)
    phone.reload()
    expect(box(phone, chance)).to_have_value(chance.answer, **SLOW)
    expect(phone.get_by_text("You changed an answer")).to_be_visible()
    expect(phone.get_by_text("Copy the code")).to_be_disabled()
    expect(box(phone, chance).locator("+ .echo")).to_contain_text("Read as")
    second = code_from(phone)
    assert second != first
    look(phone)
    return second


def hasty_student(phone, parts):
    """Gets the first chance wrong, and saves the code as a file."""
    box(phone, next(part for part in parts if part.kind == "chance")).fill("0.00123")
    code = code_from(phone)
    with phone.expect_download() as saving:
        phone.get_by_role("button", name="Save it as a file").click()
    assert saving.value.path().read_text().strip() == code
    return code


def sharing_student(phone, parts):
    """Leaves the device to a classmate, who sees nothing of these answers."""
    code, link = code_from(phone), phone.url
    phone.goto(link.partition("homework.html")[0] + "device.html")
    with phone.expect_download() as saving:
        phone.get_by_role("button", name="Save to a file").click()
    assert "DICE1" not in saving.value.path().read_text()
    phone.goto(link)
    start(phone, "Dev Park")
    expect(box(phone, next(part for part in parts if not part.options))).to_have_value("")
    expect(phone.get_by_label("Your code")).to_be_hidden()
    return code


def test_the_whole_way(browser, address, tmp_path):
    with visiting(browser, address, **DESKTOP) as page:
        page.goto(address)
        page.get_by_role("link", name="Teach a class").click()
        idle(page)
        look(page)
        for link in page.locator(".days a").all():
            assert page.request.head(address + link.get_attribute("href")).ok
        press(page, "Make Homework 1")
        link = page.get_by_label("Link").input_value(**SLOW)
        look(page)
        assignment = from_json(downloaded(page, "Save as a file"))
        written = [part for part in assignment.versions[0].parts if part.answer is None]
        total = sum(part.points for part in assignment.versions[0].parts)
        assert written

        go(page, "Class")
        upload(page, "canvas.csv", CANVAS.encode())
        look(page)
        press(page, "Add 4 students")

        form = [["Timestamp", "Your code"]]
        typed = {"ana lee": careful_student, "12": hasty_student, "Benny O": sharing_student}
        for name, student in typed.items():
            with visiting(browser, address, **PHONE) as phone:
                phone.goto(link)
                start(phone, name)
                answer_rightly(phone, parts_for(assignment, name))
                form.append(["1/5/2026 9:00", student(phone, parts_for(assignment, name))])
        form.append(["1/5/2026 9:30", form[1][1][:60]])
        csv.writer(text := io.StringIO()).writerows(form)

        go(page, "Collect")
        upload(page, "form.csv", text.getvalue().encode())
        look(page)
        page.get_by_label("Whose work is it?").select_option(label="Okafor, Ben (13)")
        press(page, "Match")
        expect(page.locator(".doubt")).to_contain_text("cut short")
        press(page, "Ignore it")
        expect(page.locator("#so-far")).to_contain_text("3 of 4 students")

        go(page, "Mark")
        expect(page.locator(".given").first).to_have_text(WORDS)
        look(page)
        for part in written:  # all for Ana, the first line for Zoë, and none for Ben
            expect(page.locator("#progress [aria-current]")).to_contain_text(part.label)
            for key in ["a", "c", *"Good", "Enter", "1", "Enter", "0", "Enter", "Enter"]:
                page.keyboard.press(key)
        page.get_by_role("link", name="Okafor, Ben").click()
        page.locator(".answer").first.get_by_label("Points").fill("7")
        expect(page.locator(".refusal")).to_contain_text("is worth 0 to 1")
        page.locator(".answer").first.get_by_label("Points").fill("0.5")
        idle(page)
        look(page)

        page.reload()
        idle(page)
        go(page, "Return")
        upload(page, "canvas.csv", CANVAS.encode())
        page.get_by_label("Column for the scores").select_option("Homework 1 (902)")
        filled = rows_in(downloaded(page, "Download it filled in"))
        look(page)
        numbers = total - sum(part.points for part in written)
        scores = [total, numbers - 1 + len(written), numbers - 0.5]
        assert [row[:5] for row in filled] == [row[:5] for row in rows_in(CANVAS.encode())]
        assert [row[5] for row in filled[2:]] == [*(f"{score:g}" for score in scores), ""]

        feedback = ZipFile(io.BytesIO(downloaded(page, "feedback"))).read(
            "feedback/Lee, Ana (11).html"
        )
        assert b"Good" in feedback and b"&lt;img" in feedback and b"<img" not in feedback
        grades = rows_in(downloaded(page, "Download the grades"))
        (tmp_path / "saved.json").write_bytes(downloaded(page, "Save as a file"))
    command = [sys.executable, "-m", "dicelib_tools.cli", "mark", tmp_path / "saved.json"]
    subprocess.run(command, check=True, capture_output=True)
    assert rows_in((tmp_path / "saved/grades.csv").read_bytes()) == grades


def test_two_tabs_lose_nothing(browser, address):
    assignment = making.new_assignment(making.unit_order("homework-1", "1"))
    making.add_students(assignment, [Student(name, "", name) for name in ("Ana Lee", "Dev Park")])
    with visiting(browser, address, **DESKTOP) as page:
        open_record(page, address, assignment)
        go(page, "Collect")
        other = page.context.new_page()
        other.goto(page.url)
        idle(other)
        for tab, name in (page, "Ana Lee"), (other, "Dev Park"):
            tab.get_by_label("paste codes").fill(
                codes.hand_in_code(assignment, name, {"1": "1"}, 1)
            )
        for tab in page, other:
            tab.evaluate("document.querySelector('[data-do=take_in]').click()")
        idle(page)
        idle(other)
        assert len(from_json(downloaded(page, "Save as a file")).hand_ins) == 2
        for tab in page, other:
            expect(tab.locator("#so-far")).to_contain_text("of 2 students")


def test_no_link_of_a_day_is_broken_across_lines(page, address):
    most_lines = """links => Math.max(...links.map(link => {
      const words = new Range();
      words.selectNodeContents(link);
      return words.getClientRects().length;
    }))"""
    open_teach(page, address)
    for width in range(320, 640, 20):
        page.set_viewport_size({"width": width, "height": 740})
        assert page.locator(".days .links a").evaluate_all(most_lines) == 1, width


def test_on_a_phone_that_stores_nothing(page, address):
    page.add_init_script("IDBFactory.prototype.open = () => { throw new Error('Private') }")
    page.emulate_media(color_scheme="dark")
    open_teach(page, address)
    upload(page, "half.json", b'{"version": 2, "tit')
    expect(page.locator(".refusal")).to_contain_text("half.json is damaged")
    look(page)

    page.get_by_role("link", name="Choose your own").click()
    page.locator("#pick-not-a-multiple").check()
    page.get_by_label("Lesson").first.select_option("16")
    page.locator("#pick-late-by-bus").check()
    page.locator("#preview-late-by-bus summary").click()
    expect(page.locator("#chosen")).to_contain_text("2 problems")
    look(page)
    page.get_by_label("Title").fill("<b>Mine</b>")
    press(page, "Make the assignment")
    link = page.get_by_label("Link").input_value()
    assert codes.open_link(link).problems == ["not-a-multiple", "late-by-bus"]
    expect(page.get_by_role("heading", name="<b>Mine</b>")).to_be_visible()
    expect(page.get_by_text("won't store your work")).to_be_visible()
    look(page)
    press(page, "Print Version B")
    expect(page.frame_locator("iframe").locator("header")).to_contain_text("Version B")

    go(page, "Class")
    upload(page, "klas.csv", b"Voornaam;Achternaam\nAna;Lee\nDev;Park\n")
    page.get_by_label("First name").select_option(label="Voornaam")
    idle(page)
    page.get_by_label("Last name").select_option(label="Achternaam")
    idle(page)
    look(page)
    press(page, "Add 2 students")
    papers = from_json(downloaded(page, "Save as a file")).papers
    assert [paper.student for paper in papers] == ["Ana Lee", "Dev Park"]


def test_a_link_that_is_cut_short_says_so(page, address):
    link = codes.link(making.new_assignment(making.unit_order("quiz-1")), address)
    page.goto(link[:-20])
    expect(page.get_by_role("alert").filter(has_text="cut short")).to_be_visible(**SLOW)
