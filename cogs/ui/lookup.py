"""Answers to /solve and /define."""

from bot.puzzles.wording import counted
from bot.services.dictionary.editing import Verdict
from bot.services.play.lookup import Ways
from bot.words.wiktionary import wiktionary_url
from cogs.ui.screen import GREEN, GREY, Screen, card
from cogs.ui.text import clipped, in_public

_LONGEST_ROUTE = 3000


def solution(ways: Ways) -> Screen:
    pair = ways.pair
    title = pair.lexicon.spelling.capitals(f"🪜 {pair.start} → {pair.end}")
    if not ways.shortest:
        return Screen(card(title, "No ladder joins those two words.", colour=GREY))
    route, fewest = ways.common or ways.shortest, counted(len(ways.shortest) - 1, "move")
    words = [
        pair.lexicon.spelling.capitals(word)
        if word in (pair.start, pair.end)
        else in_public(word, pair.lexicon)
        for word in route
    ]
    if not ways.common:
        remark = f"{fewest}, but only through unusual words, which I show as dots."
    elif len(route) > len(ways.shortest):
        remark = f"{len(route) - 1} moves in familiar words. Unusual ones can do it in {fewest}."
    else:
        remark = f"{fewest}, the fewest possible."
    return Screen(card(title, f"**{clipped(' → '.join(words), _LONGEST_ROUTE)}**", remark))


def definition(verdict: Verdict, differs_today: bool) -> Screen:
    link = f"[Look it up on Wiktionary]({wiktionary_url(verdict.word, verdict.spelling)})"
    embed = card(
        verdict.spelling.capitals(verdict.word),
        "✅ Accepted in this server." if verdict.accepted else "❌ Not accepted in this server.",
        "That applies from the next puzzle, not today's." if differs_today else None,
        None if verdict.banned else link,
        colour=GREEN if verdict.accepted else GREY,
    )
    return Screen(embed)
