import pytest

from tests.bot.i18n.prose import ROOT, faults, faults_in


def test_every_word_for_players_is_in_a_message():
    assert not (found := "\n".join(faults_in(ROOT / "bot", ROOT / "cogs"))), found


@pytest.mark.parametrize(
    "source",
    [
        'send("Try again later.")',
        'button("Hint", "hint")',
        'text = f"{count} moves"',
        'text = f"par {par}"',
        'Message("Well {done}", done="done, you")',
        'Message(f"Hello {name}")',
        'text = f"{day:%A}"',
        "Message(key)",
        'Refusal("No " + why)',
        'Refusal("Yes." if ok else "No.")',
        'Message("Hello {name}")',
        'Message("Hello", name=name)',
        'Message("Hello {user.name}", user=user)',
        'Plural("One move", "{count} moves by {name}", 2)',
        'layout("{count} moves", count=2)',
    ],
)
def test_words_that_escape_the_catalogue_are_found(source):
    assert faults(source)


@pytest.mark.parametrize(
    "source",
    [
        '"""A docstring."""',
        'log.info("It has started")',
        'raise OperatorError(f"No file at {path}")',
        'raise Refusal("Not {word}.", word=word)',
        "raise Refusal(why)",
        'button(Message("Hint"), "hint")',
        'Plural("One move", "{count:,} moves", 2)',
        'layout("**{title}** · {score}", title=title, score=score)',
        '# Not shown: it is matched with input.\nDAYS = "monday tuesday"',
    ],
)
def test_other_strings_are_left_alone(source):
    assert not faults(source)
