"""`talekeeper doctor`. It imports what it needs, so that `--help` answers at once."""

from textwrap import indent

import typer


def doctor() -> None:
    """Check the settings, database, token and commands, and say how to fix each."""
    import asyncio

    if not asyncio.run(_print_findings()):
        raise typer.Exit(1)


async def _print_findings() -> bool:
    from talekeeper.operations.doctor import examine

    healthy = True
    async for finding in examine():
        typer.echo(f"{finding.verdict:<8}{finding.subject}: {indent(finding.text, ' ' * 8).lstrip()}")
        healthy &= finding.verdict != "problem"
    return healthy
