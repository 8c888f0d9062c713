"""The demo in a browser, served on loopback only."""

import webbrowser

from talekeeper.demo.demo_server import PLAYERS, demo_server
from talekeeper.demo.live_preview import LivePreview
from talekeeper.engine.names import listed


async def serve(seed: int | None, port: int | None, open_browser: bool) -> None:
    async with demo_server(seed) as demo:
        await demo.players[0].slash(demo.channel, "story start")
        async with demo.env.preview(
            demo.channel, viewers=demo.players, layout="channel", port=port
        ) as preview:
            print(
                f"The Talekeeper demo is at {preview.url}",
                f"Press Join, then Begin. Switch the viewer to play as {listed(PLAYERS, 'or')}.",
                "Nothing is kept. Ctrl+C stops it.",
                sep="\n",
                flush=True,
            )
            if open_browser:
                webbrowser.open(preview.url)
            await LivePreview(preview).run()
