"""Printed cards and books, as Discord hands them over."""

import discord

from talekeeper.engine.refusal import Refusal
from talekeeper.sessions.workers import Lane
from tests.cogs.decks.steps import RIVER, files, upload
from tests.typesetting.pages import UNPRINTABLE, holds, pages_of


def alt_texts(seen):
    (container,) = seen.message.components
    galleries = (one for one in container.children if isinstance(one, discord.MediaGalleryComponent))
    return [item.description for gallery in galleries for item in gallery.items]


async def test_anyone_gets_a_deck_to_print_or_for_tabletop_simulator(world, jobs):
    await upload(world.mod)
    printed = await world.ana.slash("deck export", deck="River", format="pdf", paper="letter")
    assert printed.private and "US Letter" in printed.text
    assert holds(" ".join(pages_of(files(world, printed)["river.pdf"])), "Toll Chain")
    sheets = await world.ana.slash("deck export", deck="River", format="tts")
    assert files(world, sheets)["river.zip"].startswith(b"PK") and jobs[-2:] == ["print_deck"] * 2


async def test_the_preview_and_a_card_show_how_it_prints(world, jobs):
    preview = await world.mod.slash("deck upload", file=("deck.csv", RIVER), name="River")
    assert alt_texts(preview) == ["Obstacle card. Toll Chain. Rogue 5. Prompt card. Fog Bank."]
    assert not (await world.mod.press("Save", on=preview)).message.attachments
    shown = await world.ana.slash("deck show", deck="River", card="Toll Chain")
    assert alt_texts(shown) == ["Obstacle card. Toll Chain. Rogue 5."]
    assert files(world, shown)["card.png"].startswith(b"\x89PNG")


async def test_a_card_is_still_shown_while_the_worker_is_busy(world, jobs, monkeypatch):
    await upload(world.mod)

    def refuse(self, asker):
        raise Refusal("busy", "Too many.")

    monkeypatch.setattr(Lane, "_admit", refuse)
    shown = await world.ana.slash("deck show", deck="River", card="Toll Chain")
    assert "Rogue 5" in shown.text and not alt_texts(shown)


async def test_a_missing_font_is_named_wherever_it_matters(world, jobs):
    await upload(world.mod, RIVER.replace(b"Fog", f"Fog{UNPRINTABLE}".encode()))
    shown = await world.ana.slash("deck show", deck="River", card="Fog")
    assert "fonts-noto-core" in shown.text and not alt_texts(shown)
    assert "fonts-noto-core" in (await world.ana.slash("deck export", deck="River", format="pdf")).text
    await world.ana.slash("narrate", text=f"A {UNPRINTABLE} rises.")
    book = await world.ana.press("PDF", on=await world.ana.slash("story export"))
    (data,) = files(world, book).values()
    assert "fonts-noto-core" in book.text and holds(" ".join(pages_of(data)), "rises.")
