"""The command tree against its reference, and against the limits that SimCord does not check."""

import re

from scripts.command_reference import PAGE, reference

ROOT = PAGE.parents[1]


def parts(command):
    yield command
    for inner in command.get("options", []) + command.get("choices", []):
        yield from parts(inner)


async def test_the_reference_is_the_command_tree(world):
    assert PAGE.read_text(encoding="utf-8") == reference(world.bot.tree), "Run scripts/command_reference.py"


async def test_every_command_is_described_and_within_discords_limits(world):
    for command in world.bot.tree.get_commands():
        everything = list(parts(command.to_dict(world.bot.tree)))
        assert (
            sum(len(str(one.get(key, ""))) for one in everything for key in ("name", "description", "value"))
            < 8000
        )
        assert all(
            len(one.get("options", ())) <= 25 and len(one.get("choices", ())) <= 25 for one in everything
        )
        assert [one["name"] for one in everything if one.get("description", "").endswith("…")] == []


async def test_every_command_that_the_bot_or_the_docs_mention_exists(world):
    known = {command.qualified_name for command in world.bot.tree.walk_commands()}
    groups = "|".join({name.split()[0] for name in known if " " in name})
    sources = [*ROOT.glob("docs/*.md"), ROOT / "README.md"]
    sources += [
        path
        for folder in ("bot", "cogs")
        for kind in ("py", "md")
        for path in ROOT.glob(f"{folder}/**/*.{kind}")
    ]
    named = {
        (found, path.name)
        for path in sources
        for found in re.findall(rf"(?<![\w/.])/((?:{groups}) [a-z-]+)", path.read_text(encoding="utf-8"))
    }
    assert len(named) > 50 and sorted(one for one in named if one[0] not in known) == []


def test_the_docs_link_only_to_files_that_exist():
    for page in [*ROOT.glob("docs/*.md"), *ROOT.glob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
