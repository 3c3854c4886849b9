"""Uploading a list: its form, its preview, and reading it again with other options."""

from functools import partial

from bot.features.dictionary import uploads
from bot.features.dictionary.uploads import AUTO, Choices, File, Preview, Upload
from bot.i18n import Message, Text, joined
from bot.words.bundled import LANGUAGES
from bot.words.language_names import LanguageName
from cogs.dictionary import outcomes, overview
from cogs.framework import attachments
from cogs.framework.commands.base import BaseCog, action, moderators
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.replies.reply import Reply
from cogs.framework.screens import forms
from cogs.framework.screens.forms import Form
from cogs.framework.screens.screen import BLUE, RED, SUCCESS, Screen, back, button, card
from cogs.framework.screens.selects import Option
from cogs.framework.screens.text import clipped, plain

# Seven fields of this size and the lines above them fit the 6,000 characters of an embed.
_LONGEST_FIELD = 780
_LONGEST_OPTIONS = 200
_READING = Message("Reading your list. A large one can take a minute.")


class Uploading(BaseCog):
    @action("uploadlist")
    @moderators
    async def upload_list(self, reply: InteractionReply) -> None:
        if not (answers := await reply.ask(_upload_form())):
            return
        with answers.about("name"):
            await uploads.check_name(self.runtime, reply.guild.id, answers["name"])
        file = answers["file"]
        with answers.about("file"):
            await read(reply, answers["name"], file.url, file.size, Choices(answers["language"]))

    @action("uploadoptions")
    @moderators
    async def change_options(self, reply: InteractionReply, upload_id: str) -> None:
        async with overview.redrawn_if_stale(reply):
            upload = (await uploads.reopen(self.runtime, reply.guild.id, int(upload_id))).upload
            if not (answers := await reply.ask(_options_form(upload))):
                return
            accents = None if answers["accents"] == AUTO else answers["accents"]
            capitalised = "keep" if answers["capitalised"] else None
            choices = Choices(answers["language"], accents, capitalised, answers["alphabet"])
            with answers.about("language"):
                Choices(choices.language).check()
            with answers.about("alphabet"):
                choices.check()
            file = answers["file"]
            url, size = (file.url, file.size) if file else (upload.file_url, 0)
            with answers.about("file"):
                await read(reply, upload.name, url, size, choices, upload.id)

    @action("uploadpreview")
    @moderators
    async def show_again(self, reply: Reply, upload_id: str) -> None:
        async with overview.redrawn_if_stale(reply):
            await _reopen(reply, int(upload_id))

    @action("upload")
    @moderators
    async def settle_preview(
        self, reply: Reply, upload_id: str, choice: str, replacing: str = "0"
    ) -> None:
        async with overview.redrawn_if_stale(reply):
            if choice == "use":
                await _use(reply, int(upload_id), int(replacing))
            else:
                await uploads.cancel(self.runtime, reply.guild.id, int(upload_id))
                screen = await overview.screen(reply)
                screen.text = Message("Cancelled. Nothing changed.")
                await reply.go_to(screen)


async def _reopen(reply: Reply, upload_id: int, notice: Text | None = None) -> None:
    found = await uploads.reopen(reply.bot.runtime, reply.guild.id, upload_id)
    await reply.go_to(_preview(found, notice))


async def _use(reply: Reply, upload_id: int, replacing: int) -> None:
    use = partial(uploads.use, reply.bot.runtime, reply.as_member, upload_id, replacing)
    try:
        await outcomes.report(reply, use, outcomes.switched)
    except uploads.Overtaken as overtaken:
        await _reopen(reply, upload_id, overtaken.message)


async def read(
    reply: Reply,
    name: str,
    url: str | None,
    size: int,
    choices: Choices,
    instead_of: int | None = None,
) -> None:
    runtime = reply.bot.runtime
    await uploads.admit(runtime, reply.as_member, name, size)
    await reply.progress(_READING)
    file = File(url, await attachments.fetch(reply.bot, url))
    preview = await uploads.preview(
        runtime, reply.guild.id, name, file, choices, reply.language, instead_of
    )
    await reply.go_to(_preview(preview))


def _upload_form() -> Form:
    fields = {
        "file": forms.upload(
            Message("File"),
            hint=Message("Text, CSV, a workbook, JSON or a system dictionary, up to 10 MiB."),
        ),
        "name": forms.text(
            Message("Name"),
            longest=uploads.LONGEST_NAME,
            hint=Message("The name of one of your lists updates that list."),
        ),
        "language": forms.select(
            Message("Language"),
            [Option(LanguageName(code), code) for code in LANGUAGES],
            None,
            required=False,
            hint=Message("For any other, use Options on the preview."),
        ),
    }
    return Form(Message("Upload a list"), fields, back=back("dictionary"))


def _options_form(upload: Upload) -> Form:
    now = upload.choices
    accents = [
        Option(Message("As the language usually does"), AUTO),
        Option(Message("Keep: é is not e"), "keep"),
        Option(Message("Fold: é is e"), "fold"),
    ]
    fields = {
        "language": forms.text(
            Message("Language"),
            now.language or "",
            longest=40,
            required=False,
            hint=Message("A code or an English name, such as nl or Dutch."),
        ),
        "accents": forms.radio(Message("Accents"), accents, now.accents or AUTO),
        "capitalised": forms.checkbox(
            Message("Keep capitalised words"),
            now.capitalised == "keep",
            hint=Message("German nouns need this. Otherwise they are skipped as names."),
        ),
        "alphabet": forms.text(
            Message("Alphabet"),
            now.alphabet or "",
            longest=500,
            required=False,
            hint=Message("The shift dial's letters, in order. Left empty, I work them out."),
        ),
        "file": forms.upload(
            Message("File"), required=False, hint=Message("Left empty, I read the same one again.")
        ),
    }
    return Form(Message("Options"), fields, back=back("uploadpreview", upload.id))


def _preview(found: Preview, notice: Text | None = None) -> Screen:
    upload, report = found.upload, found.report
    if not report.usable:
        lead = Message(
            "This list can make no puzzle, so it can't be switched on. It needs more words."
        )
    elif found.replaces:
        lead = Message(
            "**Use** updates your list of this name and switches to it. Your edits stay."
        )
    else:
        lead = Message("Check that this looks right. Nothing changes until you press **Use**.")
    lines = [lead]
    if report.kept:
        options = ", ".join(f"{option}: {value}" for option, value in report.kept.items())
        options = clipped(plain(options), _LONGEST_OPTIONS)
        lines.append(Message("Kept from its last upload: {options}.", options=options))
    title = Message("Preview of {name}", name=plain(upload.name))
    embed = card(title, *lines, colour=BLUE if report.usable else RED)
    for heading, findings in report.findings.items():
        text = joined("\n", [plain(each) for each in findings])
        embed.fields.append((heading, clipped(text, _LONGEST_FIELD)))
    use = button(Message("Use"), "upload", upload.id, "use", found.replaces, style=SUCCESS)
    others = [
        button(Message("Options"), "uploadoptions", upload.id),
        button(Message("Cancel"), "upload", upload.id, "cancel"),
    ]
    return Screen(
        embed, [[use, *others] if report.usable else others, [back("dictionary")]], notice
    )
