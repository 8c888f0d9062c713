"""The demo in a browser, served on loopback only."""

import webbrowser

from talekeeper.demo.demo_server import PLAYERS, DemoServer, demo_server
from talekeeper.demo.live_preview import LivePreview
from talekeeper.engine.names import listed

WELCOME = f"""\
### Three things to try
1. **The first game**, in about five rounds. In the lobby above, press **Join** and then **Begin**.
2. **A story idea, at once.** Type `/plot`.
3. **A Goal of your own.** Type `/story start`, and give `own_goal` a sentence: *find my missing sister*.
-# Switch the viewer to play as {listed(PLAYERS, "or")}. `/help` teaches the rest."""


async def set_the_table(demo: DemoServer) -> None:
    """The note comes last, since the page opens on the newest message."""
    await demo.players[0].slash(demo.channel, "story start")
    await demo.env.bot.get_partial_messageable(demo.channel.id).send(WELCOME)


async def serve(seed: int | None, port: int | None, open_browser: bool) -> None:
    async with demo_server(seed) as demo:
        await set_the_table(demo)
        async with demo.env.preview(
            demo.channel, viewers=demo.players, layout="channel", port=port
        ) as preview:
            print(
                f"The Talekeeper demo is at {preview.url}",
                "It opens on three things to try: the first game, /plot, and a Goal of your own.",
                "Nothing is kept. Ctrl+C stops it.",
                sep="\n",
                flush=True,
            )
            if open_browser:
                webbrowser.open(preview.url)
            await LivePreview(preview).run()
