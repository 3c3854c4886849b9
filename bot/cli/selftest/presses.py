"""The checks that need the operator to press. Each has its own button, so none needs another."""

import asyncio
import sys
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

import discord

from bot.cli.selftest import samples
from bot.cli.selftest.report import Failed, NotTried, require
from bot.cli.selftest.samples import ACTION, control
from bot.cli.selftest.trial import Trial
from bot.errors import Refusal
from cogs.framework.replies.interaction_reply import InteractionReply
from cogs.framework.screens import forms
from cogs.framework.screens.screen import Screen, card, custom_id, without_post_id
from cogs.tiles.names import TILES

PRESS_WAIT = 120
# Past the three seconds that Discord allows a reply that isn't deferred.
DEFERRED_FOR = 3.5
CHECKS = ("deferred_board", "form", "upload_form", "lock_look", "keyboard_look")
DEFERRED, FORM, UPLOAD, LOCK, KEYBOARD = CHECKS
# The checks that fail if a press can't be answered.
_AT_STAKE = {"lock": DEFERRED, "keyboard": KEYBOARD, "open": FORM, "typed": FORM, "attach": UPLOAD}
_LARGEST_FILE = 20 * 2**20


def _operators(application: discord.AppInfo) -> tuple[int, set[int]]:
    """The owner, and all who can read the token in the portal."""
    if not (team := application.team):
        return application.owner.id, {application.owner.id}
    members = {
        each.id
        for each in team.members
        if each.membership_state is discord.TeamMembershipState.accepted
        and each.role is not discord.TeamMemberRole.read_only
    }
    return team.owner_id or 0, members | {team.owner_id or 0}


class Presses:
    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self._owner, self._operators = _operators(cast(discord.AppInfo, trial.bot.application))
        self._presser: int | None = None
        self._outcomes: dict[str, str | BaseException] = {}
        self._settled, self._presser_known = asyncio.Event(), asyncio.Event()

    async def operator(self) -> int:
        """In a team, whoever presses first, since the owner may not be the one who is testing."""
        if len(self._operators) > 1:
            await self._presser_known.wait()
        return self._presser or self._owner

    async def outcome(self, check: str) -> str:
        """Once `wait` has returned."""
        found = self._outcomes.get(check, NotTried("nobody pressed its buttons in time."))
        if isinstance(found, BaseException):
            raise found
        return found

    async def wait(self, seconds_to_post: float) -> None:
        try:
            await asyncio.wait_for(self._invite(), seconds_to_post)
            print("Now open the channel on your phone, and press each button.", file=sys.stderr)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._settled.wait(), PRESS_WAIT)
        except Exception as error:
            self._outcomes = dict.fromkeys(CHECKS, error)
        finally:
            self._trial.bot.on_press = None
            self._presser_known.set()

    async def _invite(self) -> None:
        trial, bot = self._trial, self._trial.bot
        _ = trial.channel  # Presses come on the gateway.
        if bot.settings.tiles:
            with suppress(discord.HTTPException):
                listed = await bot.fetch_application_emojis()
                bot.tiles.uploaded = {TILES[e.name]: str(e) for e in listed if e.name in TILES}
        self._lock, self._keyboard = await asyncio.to_thread(
            lambda: (samples.lock(), samples.keyboard())
        )
        bot.on_press = self._on_press
        text = (
            "If you own this bot, press each button, on your phone if you can. "
            f"You have {PRESS_WAIT} seconds. The boards are only to look at."
        )
        row = [control("Lock", "lock"), control("Keyboard", "keyboard"), control("Form", "open")]
        await trial.send(Screen(card(samples.TITLE, text), [[*row, control("Upload", "attach")]]))

    async def _on_press(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        action, *arguments = without_post_id(data["custom_id"]).partition("#")[0].split(":")
        # Cleaning up waits for the answer, and then deletes it.
        task = cast(asyncio.Task[None], asyncio.current_task())
        self._trial.in_flight.add(task)
        task.add_done_callback(self._trial.in_flight.discard)
        if action != ACTION or interaction.user.id not in self._operators:
            refusal = "I'm running a self-test, which only my owner can press. I'll be back soon."
            await self._new_reply(interaction).say(refusal)
            return
        self._presser = self._presser or interaction.user.id
        self._presser_known.set()
        try:
            await self._answer(interaction, *arguments)
        except Exception as error:
            if check := _AT_STAKE.get(arguments[0]):
                self._outcomes[check] = error
            if arguments[0] == "lock":
                self._outcomes[LOCK] = NotTried("the board wasn't shown.")
        if len(self._outcomes) == len(CHECKS):
            self._settled.set()

    def _new_reply(self, interaction: discord.Interaction) -> InteractionReply:
        """Answers as to a slash command, with a private message that can be deleted later."""
        interaction.message = None
        self._trial.to_delete[interaction.id] = interaction.delete_original_response
        return InteractionReply(interaction)

    async def _answer(self, interaction: discord.Interaction, *arguments: str) -> None:
        match arguments:
            case ["lock"]:
                reply = self._new_reply(interaction)
                reply.defer()
                await asyncio.sleep(DEFERRED_FOR)
                await reply.show(_to_judge(self._lock, LOCK))
                self._outcomes[DEFERRED] = f"A board replaced “thinking…” after {DEFERRED_FOR} s."
            case ["keyboard"]:
                await self._new_reply(interaction).show(_to_judge(self._keyboard, KEYBOARD))
            case ["judge", check, verdict]:
                self._outcomes[check] = self._judged(verdict)
                await InteractionReply(interaction).update(Screen(text="Noted."))
            case ["open"]:
                form = forms.one_box(samples.TITLE, "Type any word", "card", "COLD → **CORD**")
                await InteractionReply(interaction).open_form(form, custom_id(ACTION, "typed"))
            case ["typed"]:
                typed = forms.submitted(interaction.data or {}).get(forms.ONE_BOX)
                await self._new_reply(interaction).say("Noted.")
                self._outcomes[FORM] = (
                    "A form opened, and its text arrived."
                    if typed
                    else Failed("The form came back without its text.")
                )
            case ["attach"] if interaction.type is discord.InteractionType.modal_submit:
                self._outcomes[UPLOAD] = await self._uploaded(self._new_reply(interaction))
            case ["attach"]:
                form = samples.upload_form(self._trial.channel_id)
                await InteractionReply(interaction).open_form(form, custom_id(ACTION, "attach"))
            case _:
                await interaction.response.defer()

    async def _uploaded(self, reply: InteractionReply) -> str:
        answers = None
        with suppress(Refusal):
            answers = await reply.ask(samples.upload_form(self._trial.channel_id))
        await reply.say("Noted.")
        if not answers:
            raise Failed("The form came back without one of its answers.")
        changed = [name for name in answers.edits if name != "file"]
        require(not changed, f"The form came back with another {' and '.join(changed)}.")
        if (file := answers["file"]).size > _LARGEST_FILE:
            raise NotTried("that file is too large.")
        require(len(await file.read()) == file.size, "The file didn't arrive whole.")
        return "A form's menus, choice and tick arrived, and its file was read."

    def _judged(self, verdict: str) -> str | Failed:
        has_tiles = len(self._trial.bot.tiles.uploaded) == len(TILES)
        look = "in tiles" if has_tiles else "with tiles off, or not all uploaded yet"
        detail = (
            f"The operator says that it looks {'right' if verdict == 'yes' else 'wrong'}, {look}."
        )
        return detail if verdict == "yes" else Failed(detail)


def _to_judge(screen: Screen, check: str) -> Screen:
    row = [
        control("Looks right", "judge", check, "yes"),
        control("Looks wrong", "judge", check, ""),
    ]
    return replace(screen, rows=[*screen.rows, row])
