"""The first days, played through `make demo` in a real browser. Run by `make browser-test`."""

import os
import re
import shutil
import signal
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.puzzles.graph import differences
from tests.support.server import ladder_route, lock_word, turns

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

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
    def __init__(self, page):
        self.page = page
        self.messages = page.locator("#channel-message-list > article")

    def settle(self):
        self.page.wait_for_timeout(400)
        self.page.wait_for_function("() => window.simcordPreview?.ready")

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

    def go_to(self, place):
        before = self.page.evaluate("window.simcordPreview.contextGeneration")
        self.slash("goto", place=place)
        self.page.wait_for_function(f"() => window.simcordPreview.contextGeneration > {before}")
        self.settle()

    def fill_form(self, text):
        self.page.locator("#modal-root").get_by_role("textbox").fill(text)
        self.press("Submit", self.page.locator("#modal-root"))

    def expect_latest(self, text):
        expect(self.messages.last).to_contain_text(text, timeout=20_000)


@pytest.fixture
def page(request):
    command = ["make", "--silent", "demo", f"ARGS=--no-browser {request.param}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, process_group=0) as demo:
        try:
            url = next(filter(None, (re.search(r"http://127\S+", line) for line in demo.stdout)))[0]
            with sync_playwright() as playwright:
                chromium = shutil.which("chromium")
                browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
                tab = browser.new_page(viewport={"width": 1000, "height": 1500})
                tab.goto(url)
                yield Page(tab)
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


@pytest.mark.parametrize("page", ["--no-set-up"], indirect=True)
def test_the_first_days(page):
    page.view_as("Moderator")
    page.slash("puzzles setup", channel="puzzles")
    page.expect_latest("Doublets is set up")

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
    page.slash("ladder", chain="zzzz")
    page.expect_latest("Step 1: ZZZZ")
    page.press("Type")
    page.fill_form(" ".join(ladder_route(start.lower(), end.lower(), over_par=3)))
    page.expect_latest("3 over par")
    page.slash("leaderboard")
    page.expect_latest(re.compile(r"1 Alice · 200.*2 Hatter", re.DOTALL))

    page.slash("restart")
    page.page.wait_for_timeout(3000)
    page.press("Play ladder", post)
    page.expect_latest("3 over par")
    page.slash("nextday")
    page.expect_latest("Doublets #2")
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
