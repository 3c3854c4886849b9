import discord

from tests.support import databases
from tests.support.server import DAY, lock_word
from tests.support.uploading import SMALL, count_rows, exported, switch_to, upload
from tests.support.words import bfs_nearest, english

NO_PAR = "Every fair way to par in today's"


async def test_edits_and_checks_read_words_as_answers_do(server):
    added = await server.moderator.slash("dictionary add", words="«qqa»、\u200eqqb ➜ qqc。 qqd't")
    assert "Added: QQA, QQB and QQC" in added and "letters: QQD'T" in added
    assert "CORD is accepted" in await server.moderator.slash("dictionary check", word="„cord“?")


async def test_rollback_undoes_a_rollback_steps_over_deleted_lists_and_names_words(server):
    slash = server.moderator.slash
    await slash("dictionary add", words="qqq")
    await switch_to(server, SMALL)
    await slash("dictionary use", name="English")
    await slash("dictionary delete", name="Club")
    await slash("dictionary block", words="wold")
    back = await slash("dictionary rollback", version=1)
    assert "Removed: QQQ" in back and "Unblocked: WOLD" in back
    undone = await slash("dictionary rollback")
    assert "Added: QQQ" in undone and "Blocked: WOLD" in undone
    assert "Unblocked: WOLD" in await slash("dictionary rollback")
    assert "Removed: QQQ" in await slash("dictionary rollback")
    assert "nothing to undo" in await slash("dictionary rollback")
    assert "removed qqq; unblocked wold" in await slash("dictionary history")


async def test_the_history_stores_no_english(server):
    slash = server.moderator.slash
    await slash("dictionary add", words="qqa qqb qqc qqd qqe qqf qqg")
    await slash("dictionary rollback")
    with databases.connect(server.database) as db:
        stored = str(db.execute("SELECT summary FROM revisions").fetchall())
    assert not any(words in stored for words in ("English", "Added", "Rolled", "2 more"))
    history = await slash("dictionary history")
    assert "Rolled back to version 1; removed qqa, qqb, qqc, qqd, qqe and 2 more by" in history
    assert "The bundled English dictionary" in history


async def test_undoing_a_rollback_into_another_list_restores_that_list_too(server):
    slash = server.moderator.slash
    await slash("dictionary add", words="qqq")
    await switch_to(server, SMALL)
    assert "Switched from Club to English" in await slash("dictionary rollback", version=1)
    undone = await slash("dictionary rollback")
    assert "Now using Club" in undone and "Added in English: QQQ" in undone
    assert "1 added" in await slash("dictionary list")
    await switch_to(server, SMALL + b"wart\n")
    assert "back to its upload of 7 words" in await slash("dictionary rollback")


async def test_uploading_again_keeps_the_options_until_new_ones_are_given(server):
    words, dial = SMALL + "Wärt\n".encode(), "wtromldca"
    options = {"language": "la", "accents": "fold", "capitalised": "keep", "alphabet": dial}
    await switch_to(server, words, **options)
    again = await upload(server, words)
    assert " ".join(dial) in again and "language: la" in again
    await server.moderator.click(again, "Use")
    assert "wart" in await exported(server)
    changed = await upload(server, words, alphabet="auto", capitalised="skip")
    assert "a b c d" in changed and "7 words kept" in changed


async def test_the_moderator_is_told_that_an_upload_is_being_read(server, monkeypatch):
    shown, edit = [], discord.Interaction.edit_original_response

    async def note(interaction, **message):
        shown.append(message["content"])
        return await edit(interaction, **message)

    monkeypatch.setattr(discord.Interaction, "edit_original_response", note)
    preview = await upload(server, SMALL)
    assert "Reading your list" in shown[0] and "Reading" not in preview and "Use" in preview.labels


async def test_a_deleted_list_takes_no_appeals_and_still_hides_its_blocked_words(server, alice):
    slash = server.moderator.slash
    await switch_to(server, SMALL)
    await server.next_day()
    answer = lock_word(server.today("shift")["start"], words=set(SMALL.decode().split()))
    await slash("dictionary block", words=answer)
    await slash("dictionary use", name="English")
    await slash("dictionary delete", name="Club")
    refused = await alice.slash("shift", word="qqqq")
    assert "has been deleted" in await alice.click(refused, "This is a word")
    await switch_to(server, SMALL)
    assert "has been deleted" in await alice.click(refused, "This is a word")
    assert count_rows(server, "appeals") == 0
    shown = await alice.click(await alice.click(refused, "Give up"), "Yes, give up")
    assert answer.upper() not in shown


async def test_a_word_that_a_rollback_brought_in_is_not_called_rejected(server, alice):
    slash = server.moderator.slash
    await slash("dictionary add", words="qqq")
    await slash("dictionary rollback")
    await alice.click(await alice.slash("shift", word="qqq"), "This is a word")
    await slash("dictionary rollback", version=2)
    queue = await server.moderator.click(await slash("dictionary appeals"), "Reject QQQ")
    assert "QQQ was no longer waiting" in queue and queue.labels == ["Back"]


async def test_losing_the_last_way_to_par_warns_by_every_path_and_names_no_answer(server):
    slash = server.moderator.slash
    assert NO_PAR not in await slash("dictionary block", words="card")
    blocked = await slash("dictionary block", words="cord wold")
    assert f"{NO_PAR} ladder" in blocked and "CARD" not in blocked
    assert NO_PAR not in await slash("dictionary block", words="bald")
    assert NO_PAR not in await slash("dictionary rollback", version=1)
    assert f"{NO_PAR} ladder" in await slash("dictionary rollback")
    await slash("dictionary rollback", version=1)

    at_par = " ".join(bfs_nearest(server.today("shift")["start"], english().accepted))
    assert f"{NO_PAR} shift" in await slash("dictionary block", words=at_par)
    await slash("dictionary rollback")
    await switch_to(server, SMALL + b"bat\ncat\n")
    assert f"{NO_PAR} ladder" in await slash("dictionary block", words="cord")
    await slash("dictionary use", name="English")
    assert f"{NO_PAR} ladder" in await slash("dictionary use", name="Club")
    await slash("dictionary use", name="English")
    assert f"{NO_PAR} ladder" in await switch_to(server, SMALL + b"bat\ncat\n")


async def test_an_expired_practice_pins_nothing_and_is_still_remembered(server, alice):
    slash = server.moderator.slash
    # Practice keeps clear of the open daily, which takes up all of SMALL.
    await switch_to(server, SMALL + b"milk\nmile\nmale\nmake\ncake\n")
    await slash("dictionary add", words="qqq")
    await alice.slash("practice", game="ladder")
    await slash("dictionary use", name="English")
    await slash("dictionary delete", name="Club")
    practice = "SELECT start, goal FROM puzzles WHERE mode = 'rated'"
    played = server.query(practice)
    await server.restart(down_for=6 * DAY)
    assert (count_rows(server, "word_lists"), count_rows(server, "edits")) == (2, 1)
    await server.restart(down_for=2 * DAY)
    assert (count_rows(server, "word_lists"), count_rows(server, "edits")) == (1, 0)
    assert played and server.query(practice) == played
