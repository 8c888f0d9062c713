"""What the tests of `/deck` share."""

from pathlib import Path

SAMPLES = Path(__file__).parents[2] / "library" / "samples"
RIVER = b"name,kind,challenge\nToll Chain,Obstacle,Rogue 5\nFog Bank,Prompt,\n"


def sample(name):
    return name, (SAMPLES / name).read_bytes()


async def upload(player, data=RIVER, name="River", filename="deck.csv"):
    return await player.press("Save", on=await player.slash("deck upload", file=(filename, data), name=name))


async def stored(world, name, space=None):
    shelf, space = world.bot.services.shelf, space or world.guild.id
    listing = await shelf.named(space, name)
    return listing and await shelf.deck(space, listing)


def files(world, seen):
    return {one.filename: world.env.backend.cdn.get(one.url) for one in seen.message.attachments}


def prefilled(shown):
    boxes = [label["component"] for label in shown.result.modal["components"]]
    return {box["custom_id"]: box.get("value", "") for box in boxes}


async def deputy(world):
    """A member who holds the moderator role, and no permission."""
    role = world.guild.create_role("Keepers")
    await world.mod.slash("settings", moderator_role=role)
    return world.player("Kit", roles=[role])


async def dismiss_deputies(world):
    await world.mod.choose("Moderator role", on=await world.mod.slash("settings"))
