"""The panel's Dictionary, by buttons, selects and forms alone."""

from unittest.mock import patch

from tests.cogs.upkeep.conftest import doublets, operator  # noqa: F401
from tests.support.server import prefilled
from tests.support.uploading import SMALL, count_rows, exported, switch_to

CHANGED = "has changed since you opened this"


async def submit(moderator, screen, label, answers):
    return await moderator.fill(await moderator.click(screen, label), answers)


async def appeal(member, *words):
    for word in words:
        await member.click(await member.slash("shift", word=word), "This is a word")


async def test_an_upload_is_read_again_with_other_options_and_no_second_file(server):
    mod, file = server.moderator, ("club.txt", SMALL + "Wärt\n".encode())
    start = await mod.open("Dictionary")
    refused = await submit(mod, start, "Upload a list", {"File": file, "Name": "english"})
    assert "Name: English is the bundled" in refused
    form = await mod.click(refused, "Edit")
    assert prefilled(form)["Name"] == "english"
    preview = await mod.fill(form, {"File": file, "Name": "Club", "Language": "German"})
    assert preview.message.id == start.message.id and "7 words kept" in preview

    options = {"Accents": "Fold: é is e", "Keep capitalised words": True, "Language": "Elvish"}
    refused = await submit(mod, preview, "Options", options | {"Alphabet": "wwtromldca"})
    assert "Language: “Elvish”" in refused
    await server.restart()
    refused = await submit(mod, refused, "Edit", {"Language": "la"})
    assert "Alphabet: The alphabet has “w” more than once" in refused
    again = await submit(mod, refused, "Edit", {"Alphabet": "wtromldca"})
    assert "8 words kept" in again and "w t r o m l d c a" in again
    assert count_rows(server, "uploads") == 1
    assert "Now using Club" in await mod.click(again, "Use")
    assert "wart" in await exported(server)


async def test_a_preview_is_found_again_and_replaces_no_list_that_it_did_not_name(server):
    mod, file = server.moderator, {"File": ("a", SMALL), "Name": "Club"}
    preview = await submit(mod, await mod.open("Dictionary"), "Upload a list", file)
    refused = await submit(mod, preview, "Options", {"Language": "Elvish"})
    await server.restart()
    again = await mod.click(refused, "Back")
    assert again.text == preview.text
    again = await mod.click(await mod.click(again, "Back"), "Open", beside="Preview of Club")
    await switch_to(server, SMALL + b"wart\n", "CLUB")
    asked = await mod.click(again, "Use")
    assert "Replace it?" in asked and "wart" in await exported(server)
    assert "Now using CLUB" in await mod.click(asked, "Use")
    assert "wart" not in await exported(server)


async def test_a_long_preview_keeps_every_finding(server):
    mod, findings = server.moderator, [(f"Finding {n}", ["word " * 200]) for n in range(7)]
    with patch("bot.features.dictionary.uploads.sections", return_value=findings):
        start = await mod.open("Dictionary")
        preview = await submit(mod, start, "Upload a list", {"File": ("a", SMALL), "Name": "A"})
    assert all(f"{heading}\nword" in preview for heading, _ in findings)


async def test_options_ask_for_a_file_that_discord_no_longer_has(server):
    mod, start = server.moderator, await server.moderator.open("Dictionary")
    useless = await submit(mod, start, "Upload a list", {"File": ("a", b"zebra\n"), "Name": "A"})
    assert useless.labels == ["Options", "Cancel", "Back"]
    with patch.object(server.env.backend.cdn, "get", return_value=None):
        refused = await submit(mod, useless, "Options", {"Language": "en"})
    assert "File: Discord wouldn't give me that file" in refused
    preview = await submit(mod, refused, "Edit", {"File": ("b", SMALL)})
    assert "7 words kept" in preview
    assert "Nothing changed" in await mod.click(preview, "Cancel")
    assert count_rows(server, "word_lists") == 1


async def test_words_are_added_blocked_checked_and_undone(server):
    mod = server.moderator
    refused = await submit(mod, await mod.open("Dictionary"), "Add words", {"Words": "12 ?"})
    assert "Words: Type one or more words" in refused
    refused = await submit(mod, refused, "Edit", {"Or a text file of words": ("a", b"a " * 40000)})
    assert "over 64 KiB" in refused
    file = ("more.txt", "qqb\r\nqqc".encode("utf-16"))
    added = await submit(mod, refused, "Edit", {"Words": "qqa", "Or a text file of words": file})
    assert "Added: QQA, QQB and QQC" in added
    blocked = await submit(mod, await mod.click(added, "Back"), "Block words", {"Words": "wold"})
    assert "Unblocked: WOLD" in await mod.click(blocked, "Undo")

    refused = await submit(mod, await mod.open("Dictionary"), "Check a word", {"Word": "ox"})
    assert "Word: OX has 2 letters" in refused
    checked = await submit(mod, refused, "Edit", {"Word": "qqa"})
    assert "a moderator added it" in checked
    blocked = await mod.click(checked, "Block QQA")
    assert "2 added, 1 blocked" in await mod.click(blocked, "Back")


async def test_appeals_have_pages_and_a_stale_decision_changes_nothing(server, alice):
    mod = server.moderator
    await appeal(alice, "qqa", "qqb", "qqc", "qqd", "qqe")
    await appeal(server.member("Hatter"), "qqf", "qqg")
    home = await mod.slash("puzzles panel")
    assert "7 appeals are waiting" in home
    second = await mod.click(await mod.click(home, "Appeals"), "Next")
    await server.restart()
    second = await mod.click(second, "Accept QQF")
    assert "QQF is accepted" in second and "Page 2 of 2" in second
    await mod.click(await mod.click(await mod.slash("dictionary appeals"), "Next"), "Reject QQG")
    first = await mod.click(second, "Accept QQG")
    assert "QQG was no longer waiting" in first and "Page" not in first
    await mod.slash("dictionary block", words="qqa")
    first = await mod.click(first, "Accept QQA")
    assert "QQA was no longer waiting" in first
    assert [word for word in await exported(server) if word.startswith("qq")] == ["qqf"]

    await switch_to(server, b"bat\ncat\n")
    await server.next_day()
    await appeal(alice, "qqb")
    redrawn = await mod.click(first, "Accept QQB")
    assert CHANGED in redrawn and "Appeals for Club" in redrawn
    assert "qqb" not in await exported(server)


async def test_a_stale_rollback_undoes_nobodys_change(server):
    mod = server.moderator
    for letter in "abcdefghijk":
        added = await mod.slash("dictionary add", words=f"qq{letter}")
    history = await mod.click(await mod.open("Dictionary"), "History")
    oldest = await mod.click(await mod.slash("dictionary history"), "Next")
    asked = await mod.choose(oldest, "2 · English")
    assert "Added qqa" in asked
    await mod.slash("dictionary block", words="wold")
    await server.restart()
    stale = {"Undo": added, "Undo the last change": history, "Restore version 2": asked}
    for label, screen in stale.items():
        redrawn = await mod.click(screen, label)
        assert CHANGED in redrawn and "13 English: Blocked wold" in redrawn
    undone = await mod.click(redrawn, "Undo the last change")
    assert "Unblocked: WOLD" in undone
    asked = await mod.choose(await mod.click(undone, "Back"), "11 · English")
    assert "Removed: QQK" in await mod.click(asked, "Restore version 11")


async def test_lists_are_exported_chosen_and_deleted_by_name(server):
    mod, name = server.moderator, "A:b #1 *x*"

    async def chosen(name):
        return await mod.choose(await mod.click(await mod.open("Dictionary"), "Lists"), name)

    await switch_to(server, SMALL, name)
    assert (await chosen(name)).labels == ["Export", "Back"]
    assert "Now using English" in await mod.click(await chosen("English"), "Use")
    club = await chosen(name)
    assert (await (await mod.click(club, "Export")).attachment()).split() == sorted(SMALL.split())
    asked = await mod.click(club, "Delete")
    assert f"Delete {name}?" in asked
    await switch_to(server, SMALL + b"wart\n", name)
    await mod.click(await chosen("English"), "Use")
    lists = await mod.click(asked, f"Delete {name}")
    assert CHANGED in lists and f"{name} · 8 words" in lists
    asked = await mod.click(await mod.choose(lists, name), "Delete")
    assert f"Deleted {name}." in await mod.click(asked, f"Delete {name}")
    assert name not in await mod.slash("dictionary list")


async def test_a_confirmation_from_before_a_restore_deletes_no_other_list(server, operator):  # noqa: F811
    mod = server.moderator

    async def set_aside(name):
        await switch_to(server, SMALL, name)
        await mod.slash("dictionary use", name="English")

    await operator.back_up()
    await set_aside("Club")
    lists = await mod.click(await mod.open("Dictionary"), "Lists")
    asked = await mod.click(await mod.choose(lists, "Club"), "Delete")
    await operator.go_back()
    await set_aside("League")
    assert CHANGED in await mod.click(asked, "Delete Club")
    assert "League" in await mod.slash("dictionary list")
