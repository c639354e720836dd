"""This module defines the command `tickfight table`."""

from __future__ import annotations

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from des.cli import options
from des.show.terminal import printable, say

if TYPE_CHECKING:
    from des.live.fight import LiveFight

FOLDER = Path("tables")


def command(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[SCENARIO or SAVED]",
            help="A scenario to start from, or a saved table to go on with. By default, nobody.",
        ),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="By default, any that is free.")
    ] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    share: Annotated[
        bool, typer.Option("--share", help="Let phones and tablets on your network reach it.")
    ] = False,
    game: options.Game = None,
    ruleset: options.Ruleset = None,
    tick: options.Tick = None,
    seed: options.Seed = None,
    sets: options.Sets = None,
) -> None:
    """Run a live fight in the browser, with real players and real dice."""
    import threading
    import webbrowser

    from des.config import shell
    from des.live.server import TableServer

    with ExitStack() as stack:
        live = _open_table(stack, source, game, ruleset, tick, seed, sets)
        server = TableServer(live, port, share)
        lines = [server.address]
        lines += [f"On a tablet:  {address}" for address in server.shared_addresses]
        lines += [f"Players:      {address}" for address in server.players_addresses]
        lines.append(f"Go on later:  {printable(shell.command('table', str(live.path)))}")
        print(*lines, "Ctrl+C stops it. Every input is saved as it is made.", sep="\n", flush=True)
        if live.frozen:  # it says why the table takes no more inputs
            say(f"note: {live.frozen}")
        if not no_browser:  # a browser in the terminal would keep the server from answering
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_table()


def _open_table(
    stack: ExitStack,
    source: str | None,
    game: str | None,
    ruleset: str | None,
    tick: str | None,
    seed: int | None,
    sets: list[str] | None,
) -> LiveFight:
    """Open a saved table, or start a new one from a scenario or from nothing.

    The table is closed when `stack` is. A new table's file is then deleted if it was given no
    input.
    """
    from des.documents.problems import Where, input_error
    from des.files import new_path
    from des.live.fight import LiveFight
    from des.live.saved import SUFFIX, is_saved_table

    if source is not None and (source.endswith(SUFFIX) or is_saved_table(Path(source))):
        if game or ruleset or tick or sets or seed is not None:
            cause = "a saved table has its own scenario and seed"
            raise input_error(
                Where(source), cause, "Leave out --game, --ruleset, --tick, --set and --seed"
            )
        return stack.enter_context(LiveFight.open(source))
    if source is None and (game or tick or sets):
        raise input_error(None, "--game, --tick and --set change a scenario", "Name one")
    scenario = None if source is None else options.load_scenario(source, game, ruleset, tick, sets)
    name = options.file_stem(scenario.name) if scenario else ""
    path = stack.enter_context(new_path(FOLDER, name or "encounter", SUFFIX))
    live = LiveFight(scenario, seed=seed, path=path)

    @stack.callback
    def delete_if_unchanged() -> None:
        """Leave no file behind for a new table that was given no input."""
        if not live.revision:
            path.unlink()

    stack.enter_context(live)
    if scenario is None and ruleset is not None:  # an empty table takes its ruleset as an input
        live.give("choose", ruleset=ruleset)
    return live
