"""`/settings`: what a server's managers decide for all its stories."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from talekeeper.engine import rights
from talekeeper.engine.refusal import Refusal
from talekeeper.engine.sheets import MAX_BUILD_POINTS
from talekeeper.engine.state import MAX_MORTAL_WOUNDS
from talekeeper.library.values import as_tags
from talekeeper.sessions.guild_settings import GuildSettings
from talekeeper_cogs.core.autocomplete import Name
from talekeeper_cogs.core.feature import FeatureCog, on_press
from talekeeper_cogs.core.places import channel_name
from talekeeper_cogs.core.request import Interaction, Request
from talekeeper_cogs.decks import deck_lookup
from talekeeper_cogs.settings.views import settings as settings_post

Points = app_commands.Range[int, 1, MAX_BUILD_POINTS]
Wounds = app_commands.Range[int, 0, MAX_MORTAL_WOUNDS]
Tags = app_commands.Range[str, 1, 200]


class SettingsCog(FeatureCog):
    @app_commands.command(description="See and change how Talekeeper works in this server")
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(
        moderator_role="A role that may change decks and take over stories",
        deck="The deck that new stories start with",
        channel="Let stories start in this channel or category. With none listed, they start anywhere",
        tutorial="One extra card each round, and the table discards one",
        inspiration_on_dice="Inspiration can save a roll that misses by one",
        build_points="What a Character may spend on Aspects",
        legendary="Allow the Legendary level",
        mortal="The Wounds at which a Character dies, or 0 for no deaths",
        leave_out="Tags whose cards never come up, such as Undead, Vermin. Or none",
        writer_role="Post /say, /narrate and Tell it only for this role. AutoMod does not check them",
    )
    @app_commands.autocomplete(deck=deck_lookup.decks)
    async def settings(
        self,
        interaction: Interaction,
        moderator_role: discord.Role | None = None,
        deck: Name | None = None,
        channel: app_commands.AppCommandChannel | None = None,
        tutorial: bool | None = None,
        inspiration_on_dice: bool | None = None,
        build_points: Points | None = None,
        legendary: bool | None = None,
        mortal: Wounds | None = None,
        leave_out: Tags | None = None,
        writer_role: discord.Role | None = None,
    ) -> None:
        request = Request.of(interaction)
        rights.CHANGE_SETTINGS.require(await request.server_roles())
        if moderator_role and moderator_role.is_default():
            raise Refusal(
                "everyone", "That would make everyone a moderator. Pick a role that few members have."
            )
        chosen = _given(
            moderator_role=moderator_role and moderator_role.id,
            deck=deck and (await deck_lookup.deck_typed(request, deck)).name,
        )
        if writer_role:
            chosen["writer_role"] = None if writer_role.is_default() else writer_role.id
        rules = _given(
            tutorial=tutorial,
            inspiration_on_dice=inspiration_on_dice,
            build_points=build_points,
            legendary=legendary,
            mortal=mortal,
            left_out=leave_out and _tags(leave_out),
        )

        def changed(old: GuildSettings) -> GuildSettings:
            new = replace(old, **chosen, rules=replace(old.rules, **rules))
            return new.allowing(channel.id) if channel else new

        if changing := bool(chosen or rules or channel):
            await request.services.guilds.change(request.place.space, changed)
        await _show(request, changed=changing)

    @on_press("settings-clear")
    async def _clear(self, request: Request) -> None:
        rights.CHANGE_SETTINGS.require(await request.server_roles())
        await request.services.guilds.change(
            request.place.space, lambda old: _cleared(old, request.values[0])
        )
        await _show(request, changed=True)


def _given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _tags(typed: str) -> tuple[str, ...]:
    return () if typed.strip().lower() == "none" else tuple(as_tags(typed))


def _cleared(old: GuildSettings, what: str) -> GuildSettings:
    usual = GuildSettings()
    match what.split(":"):
        case ["channel", channel]:
            return replace(old, channels=tuple(one for one in old.channels if one != int(channel)))
        case ["rule", name]:
            return replace(old, rules=replace(old.rules, **{name: getattr(usual.rules, name)}))
    return replace(old, **{what: getattr(usual, what)})


async def _show(request: Request, *, changed: bool) -> None:
    now = await request.services.guilds.settings(request.place.space)
    names = {one: channel_name(request.guild, one) for one in now.channels}
    deck = await deck_lookup.deck_typed(request, None)
    await request.whisper(settings_post(now, deck.name, names, changed=changed))
