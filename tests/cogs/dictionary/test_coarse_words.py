"""An upload's coarse words stay out of its puzzles."""

from dataclasses import replace
from itertools import product

from bot.core.days import revisions
from bot.core.lists import word_lists
from bot.words.importing import ReadOptions, read_list
from bot.words.packing import pack
from tests.support.server import DAY
from tests.support.uploading import switch_to, upload

COARSE = {"секс", "сука", "суке"}
WORDS = {"".join(letters) for letters in product("слк", "еуо", "кст", "сае")}
RUSSIAN = "\n".join(sorted(WORDS)).encode()


async def is_common(server, word):
    runtime = server.bot.runtime
    ((list_id,),) = server.query("SELECT list_id FROM puzzles ORDER BY id DESC LIMIT 1")
    lexicon = await runtime.lexicons.lexicon(word_lists.LexiconKey(list_id), len(word))
    assert lexicon.accepts(word)
    return lexicon.is_common(word)


async def test_the_preview_says_whether_a_list_is_covered(server, alice):
    assert "that I know in Russian" in await upload(server, RUSSIAN, language="ru")
    assert "no list of coarse words in Ukrainian" in await upload(server, RUSSIAN, language="uk")
    preview = await upload(server, RUSSIAN, "Other")
    assert "No language was given" in preview
    await server.moderator.click(preview, "Use")
    await server.wait(DAY)
    assert [await is_common(server, word) for word in ("секс", "суке", "лота")] == [0, 0, 1]
    refusal = await server.moderator.slash("queue ladder", date="friday", start="кекс", end="секс")
    assert "offensive" in refusal


async def test_a_stored_list_is_screened_and_its_open_puzzle_is_not(new_server):
    server, alice = new_server, new_server.member("Alice")
    await server.configure(games="ladder")
    await switch_to(server, RUSSIAN)
    words = read_list(RUSSIAN, ReadOptions()).words
    unscreened = pack(replace(words, common=WORDS, ends=WORDS, offensive=frozenset()))

    def as_an_earlier_release_left_it(db):
        list_id = word_lists.store_list(db, unscreened)
        db.execute("UPDATE revisions SET list_id = ? WHERE name = 'Club'", (list_id,))
        db.execute("DELETE FROM metadata WHERE name = 'lists_screened'")

    await server.bot.runtime.db.write(as_an_earlier_release_left_it)
    await server.set_up()
    await server.restart()
    assert await is_common(server, "секс")
    typed = await alice.slash("ladder", chain="ж" + server.today("ladder")["start"][1:])
    await alice.click(typed, index=typed.indexes("appeal")[0])
    assert server.query("SELECT count(*) FROM appeals") == [(1,)], "it is still this list's puzzle"

    await server.wait(DAY)
    assert not any([await is_common(server, word) for word in COARSE])
    assert await is_common(server, "лота")

    await server.moderator.slash("dictionary block", words="лота")
    await server.moderator.slash("dictionary use", name="English")
    await server.moderator.slash("dictionary delete", name="Club")
    made = server.query("SELECT DISTINCT series_id, list_id FROM puzzles")

    def blocked_in_the_older(db):
        db.execute("DELETE FROM puzzles WHERE list_id = ?", (max(made)[1],))
        revisions.release_deleted(db)
        return revisions.blocked_now(db, *min(made))

    assert len(made) == 2 and await server.bot.runtime.db.write(blocked_in_the_older) == {"лота"}


async def test_the_preview_shows_the_dial_and_counts_the_names(server):
    preview = await upload(server, "kız\nçay\nkapı\nkaz\nweb".encode(), language="tr")
    assert "p r s ş t u ü v y z" in preview
    counted = b"cold 900\ncord 800\ncarl 650\ncard 700\nbert 380\nward 500\nwarm 400"
    assert "accepted but not common: 2" in await upload(server, counted, "Names")
