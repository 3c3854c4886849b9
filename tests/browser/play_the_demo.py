"""The first days, played through `make demo` in a real browser. Run by `make browser-test`."""

import os
import re
import select
import shutil
import signal
import subprocess
from itertools import pairwise, takewhile
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.puzzles.graph import differences
from tests.support.server import ladder_route, lock_word, turns
from tests.support.words import english

WINTER = """snow star tree gift holly elf carol bell cold ice sled coat hat fire log wind pine deer
    toy cake pie song card bow red gold wish joy warm frost skate scarf boot ski dark light"""
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

IS_IDLE = "() => window.simcordPreview?.ready && !window.simcordPreview.awaitingRevision"
SPELL_TILES = """message => {
    const tiles = [...message.querySelectorAll("img.custom-emoji")];
    tiles.forEach(tile => tile.after(tile.alt.split("_")[0]));
    const text = message.innerText;
    tiles.forEach(tile => tile.nextSibling.remove());
    return text;
}"""


def words_in(message):
    """Those in capitals, whether in tiles or in text."""
    return re.findall(r"\b[A-Z]{3,}\b", message.evaluate(SPELL_TILES).partition("#")[2])


class Page:
    def __init__(self, page, printed):
        self.page, self._printed = page, printed
        self.messages = page.locator("#channel-message-list > article")

    def settle(self):
        """The page drops a click while it is busy, and a menu's look-up starts on a timer."""
        # On the page's own clock, so that its earlier timers have fired however slow it is.
        self.page.evaluate("new Promise(done => setTimeout(done, 400))")
        self.page.wait_for_function(IS_IDLE)

    def view_as(self, name):
        self.page.select_option("#viewer-picker", label=name)
        self.settle()

    def press(self, label, inside=None):
        (inside or self.messages).get_by_role("button", name=label, exact=True).last.click()
        self.settle()

    def slash(self, command, **options):
        keys = self.page.keyboard
        self.page.fill("#channel-composer-input", f"/{command}")
        self.settle()
        keys.press("Tab")
        self.settle()
        for name, value in options.items():
            offered = self.page.locator(f".command-suggestion[data-value={name}]")
            if offered.count():
                offered.click()
            keys.type(value)
            self.settle()
            suggested = self.page.locator("#channel-composer").get_by_role("option", name=value)
            if suggested.count():
                suggested.first.click()
                self.settle()
        self.page.click("#send-message")
        self.settle()

    def say(self, text):
        self.page.fill("#channel-composer-input", text)
        self.page.click("#send-message")
        self.settle()

    def step(self, command, **options):
        """The demo answers its own commands first, and prints a line once it has obeyed."""
        self.slash(command, **options)
        assert select.select([self._printed], [], [], 60)[0], f"/{command} never finished"
        assert self._printed.readline().startswith(b"Done.")
        self.settle()

    def go_to(self, place):
        before = self.page.evaluate("window.simcordPreview.contextGeneration")
        self.step("goto", place=place)
        self.page.wait_for_function(f"() => window.simcordPreview.contextGeneration > {before}")
        self.settle()

    def fill_form(self, answers):
        """By label: text, an option's label, or a file."""
        form = self.page.locator("#modal-root")
        for label, answer in answers.items():
            named = re.compile(f"^{label}")
            if isinstance(answer, Path):
                form.locator("input[type=file]").set_input_files(answer)
            elif (menu := form.get_by_role("combobox", name=named)).count():
                menu.click()
                form.get_by_role("option", name=answer).click()
            else:
                form.get_by_role("textbox", name=re.compile(f"^{label}\\W*$")).fill(answer)
        self.settle()
        self.press("Submit", form)

    def open(self, part):
        """From the panel's home, which is the latest message."""
        self.keep_picture("home")
        sections = self.messages.last.locator(".component-section")
        self.press("Open", sections.filter(has_text=re.compile(f"^{part}")))
        self.keep_picture(part.lower().replace(" ", "_"))

    def keep_picture(self, name):
        self.messages.last.screenshot(path=f"build/panel_{name}.png")

    def expect_latest(self, text):
        expect(self.messages.last).to_contain_text(text, timeout=20_000)


@pytest.fixture
def page(request):
    command = ["make", "--silent", "demo", f"ARGS=--no-browser {request.param}"]
    # Unbuffered, so that `select` sees every line that is still to be read.
    with subprocess.Popen(command, bufsize=0, stdout=subprocess.PIPE, process_group=0) as demo:
        try:
            guide = takewhile(lambda line: b"Ctrl-C stops" not in line, demo.stdout)
            url = re.search(r"http://127\S+", b"".join(guide).decode())[0]
            with sync_playwright() as playwright:
                chromium = shutil.which("chromium")
                browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
                tab = browser.new_page(viewport={"width": 1000, "height": 1500})
                tab.goto(url)
                yield Page(tab, demo.stdout)
                tab.screenshot(path=Path("build") / f"{request.function.__name__}.png")
        finally:
            os.killpg(demo.pid, signal.SIGTERM)


@pytest.mark.parametrize("page", [""], indirect=True)
def test_the_opening_day(page):
    page.view_as("Alice")
    page.expect_latest("A Mad Tea Party")
    expect(page.messages.last.locator("img.custom-emoji").first).to_be_visible()
    recap = page.messages.filter(has_text="Recap").last
    for text in ("The Caucus Race", "Hearts", "Spades"):
        expect(recap).to_contain_text(text)


def accept_the_appeal(page, word):
    page.expect_latest("1 appeal is waiting")
    page.press("Appeals")
    page.press(f"Accept {word}")
    page.expect_latest(f"{word} is accepted")
    page.press("Back")
    page.press("Back")


def plan_a_week(page):
    page.open("Calendar")
    page.press("Themed week")
    page.fill_form({"Words": WINTER, "Title": "Winter week"})
    page.expect_latest("themed puzzles?")
    page.press("Queue")
    page.press("Back")
    page.press("New tournament")
    page.fill_form({"Name": "Winter Cup", "First day": "tomorrow", "Last day": "tomorrow"})
    page.expect_latest("I'll announce it")
    page.press("Back")
    page.press("Back")
    page.expect_latest(re.compile("7 days are queued.*Winter Cup", re.DOTALL))


def upload_a_list(page, file):
    file.write_text("\n".join(sorted(word for word in english().accepted if len(word) < 6)))
    page.open("Dictionary")
    page.press("Upload a list")
    page.fill_form({"File": file, "Name": "Club", "Language": "English"})
    page.expect_latest("Preview of Club")
    page.press("Use")
    page.expect_latest("Now using Club")


@pytest.mark.parametrize("page", ["--no-set-up"], indirect=True)
def test_the_first_days_on_a_phone(page, tmp_path):
    page.page.set_viewport_size({"width": 390, "height": 1500})
    page.view_as("Moderator")
    page.press("Set up here")
    page.fill_form({"Channel": "puzzles", "Time": "8am", "Time zone": "Berlin"})
    expect(page.messages.filter(has_text="Doublets is set up")).to_contain_text(
        "08:00 Europe/Berlin"
    )

    page.view_as("Alice")
    post = page.messages.filter(has_text="Doublets #1")
    start, end, letters = words_in(post)
    page.press("Play ladder")
    for before, after in pairwise(ladder_route(start.lower(), end.lower())[:-1]):
        [place] = differences(before, after)
        page.messages.last.get_by_role("button", name=re.compile("^[A-Z]$")).nth(place).click()
        page.settle()
        page.press(after[place].upper())
    page.expect_latest("100 points")
    page.press("Play shift")
    for place, direction in turns(letters.lower(), lock_word(letters.lower())):
        page.press(f"{place + 1} {'▲' if direction > 0 else '▼'}")
    page.expect_latest("100 points")

    page.view_as("Hatter")
    unknown = next(
        word for c in "QXZJ" if (word := start[:-1] + c).lower() not in english().accepted
    )
    page.slash("ladder", chain=unknown)
    page.expect_latest(f"Step 1: {unknown}")
    page.press("This is a word")
    page.press("Type")
    page.fill_form({".+": " ".join(ladder_route(start.lower(), end.lower(), over_par=3))})
    expect(page.messages.filter(has_text="3 over par")).to_be_visible()
    page.slash("leaderboard")
    page.expect_latest(re.compile(r"1 Alice · 200.*2 Hatter", re.DOTALL))

    page.step("restart")
    page.press("Play ladder", post)
    page.expect_latest("3 over par")

    page.view_as("Moderator")
    page.slash("puzzles panel")
    page.expect_latest("2 players this week")
    accept_the_appeal(page, unknown)
    plan_a_week(page)
    upload_a_list(page, tmp_path / "club.txt")
    page.step("nextday")
    expect(page.messages.filter(has_text="Doublets #2")).to_contain_text("Winter week")
    expect(page.messages.filter(has_text="Winter Cup has begun")).to_be_visible()

    page.view_as("Hatter")
    page.press("Play ladder", post)
    page.expect_latest("Ladder #1 has closed")


@pytest.mark.parametrize("page", [""], indirect=True)
def test_one_board_in_a_second_server_and_a_dm(page):
    page.view_as("Hatter")
    page.go_to("Night Owls")
    page.expect_latest("Doublets #2")
    start, end, _ = words_in(page.messages.last)
    route = ladder_route(start.lower(), end.lower())
    page.slash("ladder", chain=route[1])
    page.expect_latest("Shared daily")
    page.page.screenshot(path="build/second_server.png")

    page.go_to("DM")
    page.say("hello")
    page.press("Play ladder")
    page.expect_latest("More…")
    assert route[1].upper() in words_in(page.messages.last)
    page.say(" ".join(route[2:]))
    page.expect_latest("100 points")
    page.page.screenshot(path="build/dm.png")

    page.go_to("Night Owls")
    page.slash("leaderboard", period="today")
    page.expect_latest("1 Hatter · 100")
    page.go_to("Word Club")
    expect(page.messages.filter(has_text="Doublets #7")).to_contain_text("A Mad Tea Party")
