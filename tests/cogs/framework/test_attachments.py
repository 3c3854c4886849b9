import weakref

from bot.i18n import ENGLISH
from cogs.framework.screens.screen import Screen


def test_a_sent_file_is_freed_without_waiting_for_a_collection():
    [file] = Screen(attachment=("a.png", b"picture", "words")).as_new(ENGLISH)["files"]
    content = weakref.ref(file.fp)
    file.close()
    file.close()
    del file
    assert content() is None
