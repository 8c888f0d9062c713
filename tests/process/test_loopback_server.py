"""The loopback server must refuse what Discord refuses, or the tests that rest on it prove nothing."""

import aiohttp
import pytest

from tests.loopback import APPLICATION_ID, Interaction
from tests.loopback.components import COMPONENTS_V2, EPHEMERAL
from tests.loopback.interactions import AUTOCOMPLETE, CHOICES, COMMAND, DEFER_REPLY, REPLY, UPDATE


def text(content="Once"):
    return {"type": 10, "content": content}


def row(*custom_ids, label="Go"):
    return {"type": 1, "components": [{"type": 2, "label": label, "custom_id": each} for each in custom_ids]}


def layout(*components, flags=0):
    return {"flags": COMPONENTS_V2 | flags, "components": list(components)}


@pytest.fixture
async def call(discord):
    """Makes a request as the bot would, and returns Discord's error code, if any."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as session:

        async def request(method, path, body):
            async with session.request(method, discord.api_url + path, json=body) as response:
                return None if response.ok else (await response.json())["code"]

        yield request
    discord.violations.clear()


def pending(discord, kind=COMMAND):
    interaction = Interaction(discord.player("Ana", discord.guild().channel()), kind, {})
    discord.interactions[interaction.token] = interaction
    return interaction, f"/interactions/{interaction.id}/{interaction.token}/callback"


@pytest.mark.parametrize(
    ("at_limit", "over_limit"),
    [
        (layout(*[text()] * 40), layout(*[text()] * 39, row("a"))),
        (layout(text("x" * 2000), text("y" * 2000)), layout(text("x" * 2000), text("y" * 2001))),
        (layout(row("x" * 100)), layout(row("x" * 101))),
        (layout(row("a"), row("b")), layout(row("a"), row("a"))),
        (layout(row(*"abcde")), layout(row(*"abcdef"))),
        (layout(row("a", label="x" * 80)), layout(row("a", label="x" * 81))),
        (layout(text()), layout(text()) | {"content": "beside"}),
        ({"content": "x" * 2000}, {"content": "x" * 2001}),
    ],
    ids=["components", "text", "custom_id", "unique", "row", "label", "content beside", "content"],
)
async def test_message_limits(discord, call, at_limit, over_limit):
    channel = discord.guild().channel()

    assert await call("POST", f"/channels/{channel.id}/messages", at_limit) is None
    assert await call("POST", f"/channels/{channel.id}/messages", over_limit) == 50035
    assert len(channel.messages) == 1
    with pytest.raises(AssertionError, match="Discord would refuse this"):
        await discord.quiet()


@pytest.mark.parametrize(("count", "code"), [(25, None), (26, 50035)])
async def test_autocomplete_limit(discord, call, count, code):
    _, callback = pending(discord, AUTOCOMPLETE)
    choices = [{"name": str(number), "value": number} for number in range(count)]

    assert await call("POST", callback, {"type": CHOICES, "data": {"choices": choices}}) == code


@pytest.mark.parametrize(("subcommands", "code"), [(3, None), (4, 50035)])
async def test_command_size_limit(call, subcommands, code):
    options = [{"type": 3, "name": f"o{number}", "description": "x" * 100} for number in range(24)]
    branches = [
        {"type": 1, "name": f"s{n}", "description": "x", "options": options} for n in range(subcommands)
    ]
    command = {"name": "story", "description": "x", "options": branches}

    assert await call("PUT", f"/applications/{APPLICATION_ID}/commands", [command]) == code


async def test_an_interaction_takes_one_fitting_response(discord, call):
    interaction, callback = pending(discord)

    assert await call("POST", callback, {"type": UPDATE, "data": layout(text())}) == 50035
    assert await call("POST", callback, {"type": REPLY, "data": layout(text("first"))}) is None
    assert await call("POST", callback, {"type": REPLY, "data": layout(text("second"))}) == 40060
    assert interaction.player.channel.text == "first"


async def test_privacy_is_fixed_at_the_first_response(discord, call):
    interaction, callback = pending(discord)
    ana = interaction.player

    await call("POST", callback, {"type": DEFER_REPLY, "data": {"flags": EPHEMERAL}})
    await call("POST", f"/webhooks/{APPLICATION_ID}/{interaction.token}", layout(text("a secret")))

    assert [message.text for message in ana.messages] == ["a secret"]
    assert discord.player("Ben", ana.channel).messages == []
    assert await call("PATCH", f"/channels/{ana.channel.id}/messages/{interaction.message.id}", {}) == 10008
