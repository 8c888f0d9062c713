"""Players at a SimCord table, who see only what a real player would."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass

import discord
import simcord

from talekeeper.demo.screen import buttons_of, menus_of, plain, text_of
from talekeeper.gateway.client import Talekeeper
from talekeeper.library.builder import build_deck
from talekeeper.sessions.session import Place


@dataclass
class Seen:
    """One message."""

    message: discord.Message

    @property
    def markdown(self):
        return text_of(self.message)

    @property
    def text(self):
        return plain(self.markdown)

    @property
    def private(self):
        return self.message.flags.ephemeral

    def refused(self, words):
        return self.private and words in self.text

    @property
    def labels(self):
        return [button.label for button in buttons_of(self.message)]

    def button(self, label):
        found = [button for button in buttons_of(self.message) if button.label.startswith(label)]
        assert found, f"No button {label!r} among {self.labels} on:\n{self.text}"
        return found[0].custom_id

    def menu(self, option):
        for menu in menus_of(self.message):
            if any(one.label.startswith(option) for one in menu.options):
                return menu
        raise AssertionError(f"No option {option!r} among {self.options} on:\n{self.text}")

    @property
    def options(self):
        return [one.label for menu in menus_of(self.message) for one in menu.options]


class Answer(Seen):
    """What an action brought: its last new message, or else the pressed one as it now is."""

    def __init__(self, result, new, pressed=None):
        self.result, self.new = result, new
        self.message = (new[-1].message if new else pressed) or None

    @property
    def all_text(self):
        return "\n".join(seen.text for seen in self.new)

    @property
    def fields(self):
        """Of the form that it opened, by name."""
        parts = [one["component"] for one in self.result.modal["components"] if "component" in one]
        return {one["custom_id"]: one for one in parts}

    @property
    def prefilled(self):
        """What that form sends if nothing in it is changed."""
        return {
            name: [one["value"] for one in field["options"] if one.get("default")]
            if "options" in field
            else field.get("value", "")
            for name, field in self.fields.items()
        }


class Player:
    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel = world, actor, channel
        self._where = (channel,) if isinstance(actor, simcord.MemberActor) else ()

    def at(self, channel):
        return Player(self.world, self.actor, channel)

    def in_dm(self):
        return Player(self.world, self.actor.user, self.actor.user.dm_channel)

    @property
    def screen(self):
        return [Seen(message) for message in self.channel.history(viewer=self.actor)]

    def last(self, words):
        """The newest message that holds these words."""
        found = [seen for seen in self.screen if words in seen.text]
        assert found, f"No message says {words!r}"
        return found[-1]

    def again(self, seen):
        """The message as it now stands, or None if it is gone."""
        return next((now for now in self.screen if now.message.id == seen.message.id), None)

    async def slash(self, name, /, **options):
        options = {key: getattr(value, "actor", value) for key, value in options.items()}
        return await self._do(self.actor.slash(*self._where, name, **options))

    async def suggestions(self, name, option, typed="", /, **filled):
        choices = await self.actor.autocomplete(*self._where, name, option, typed, **filled)
        assert len(choices) <= 25
        return [choice["name"] for choice in choices]

    async def press(self, label, on=None):
        on = on or self._newest(lambda seen: any(one.startswith(label) for one in seen.labels), label)
        return await self._do(self.actor.click(on.message, custom_id=on.button(label)), on)

    async def choose(self, *labels, on=None):
        on = on or self._newest(
            lambda seen: any(one.startswith(labels[0]) for one in seen.options), labels[0]
        )
        menu = on.menu(labels[0])
        values = [one.value for one in menu.options if one.label.startswith(labels)]
        return await self._do(
            self.actor.select(on.message, values[: len(labels)], custom_id=menu.custom_id), on
        )

    async def submit(self, shown, **values):
        return await self._do(self.actor.submit_modal(shown.result, values), shown if shown.message else None)

    async def apps(self, name, message):
        return await self._do(self.actor.context_menu(self.channel, name, message))

    async def write(self, text):
        return await self.actor.send(self.channel, text)

    async def manuscript(self, format="markdown", **options):
        (file,) = (await self.slash("story export", format=format, **options)).message.attachments
        return (await file.read()).decode()

    async def create(self, name, aspects, portrait=None, **more):
        """A Character of their own, through the second form too if there is `more` to say."""
        form = await self.slash("character create", **({"portrait": portrait} if portrait else {}))
        saved = await self.submit(form, name=name, aspects=aspects)
        return await self.submit(await self.press("Add an ability", on=saved), **more) if more else saved

    async def move(self, label):
        return await self.press(label, on=await self.press("Your move"))

    def _newest(self, has, what):
        found = next((seen for seen in reversed(self.screen) if has(seen)), None)
        assert found, f"Nothing offers {what!r}. The last message is:\n{self.screen[-1].text}"
        return found

    async def _do(self, action, pressed=None):
        before = set(self.world.env.backend.messages.get(self.channel.id, ()))
        result = await action
        assert result.acknowledged
        screen = self.screen
        new = [seen for seen in screen if seen.message.id not in before]
        now = next((seen for seen in screen if pressed and seen.message.id == pressed.message.id), None)
        return Answer(result, new, now and now.message)


class World:
    def __init__(self, env, new_bot, database):
        self.env, self._new_bot, self.database = env, new_bot, database
        self.guild = env.create_guild("Frontier")
        self.channel = self.guild.create_text_channel("tavern")
        self.ana, self.ben, self.cy = map(self.player, ("Ana", "Ben", "Cy"))
        mods = self.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
        self.mod = self.player("Mod", roles=[mods])

    @property
    def bot(self) -> Talekeeper:
        return self.env.bot

    def player(self, name, **membership):
        return Player(self, self.guild.add_member(self.env.create_user(name), **membership), self.channel)

    async def restart(self):
        old = self.bot
        await self.env.restart_bot(self._new_bot())
        await old.close_storage()

    async def thread(self, name, **options):
        made = await self.bot.get_channel(self.channel.id).create_thread(name=name, **options)
        await self.env.settle()
        return next(one for one in self.channel.threads if one.id == made.id)

    def stored(self):
        """All that the database holds, as text."""
        with closing(sqlite3.connect(self.database)) as connection:
            return "\n".join(connection.iterdump())

    async def story(self, channel=None):
        """The stored story, for the few things that no message shows."""
        session = await self.bot.services.stories.look(Place(self.guild.id, (channel or self.channel).id))
        return session.game.story

    async def shelve(self, data):
        await self.bot.services.shelf.save(self.guild.id, build_deck(data).deck, "", 0)

    async def begin(self, data, cast=("Alessa", "Sharaka"), **options):
        """Ana hosts and plays the first Character; Ben and Cy play the next."""
        await self.shelve(data)
        await self.ana.slash("story start", deck=data["name"], **options)
        for player, name in zip((self.ana, self.ben, self.cy), cast, strict=False):
            await player.slash("story join", character=name)
        return await self.ana.slash("draw")
