"""This is the entry point of `tickfight`. It turns errors into messages and exit codes."""

from __future__ import annotations

import importlib
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from des.cli.exit_codes import BAD_INPUT, CLOSED_PIPE, FAILED, SIGNALLED
from des.collecting import START_UP, collecting_seldom, skip_last_collection
from des.files import Killed, tidying_if_killed
from des.show.terminal import printing_note_warnings, say
from des.version import VERSION

COMMANDS = (
    *("run", "table", "timing", "race", "odds", "sweep", "balance", "weights", "tournament"),
    *("tune", "analyze", "compare", "report", "verify", "import", "check", "list", "new", "schema"),
)


def _show_version(wanted: bool) -> None:
    """Print the version and whether the engine is compiled, and exit."""
    if wanted:
        from des.engine import referee

        compiled = not str(referee.__file__).endswith(".py")
        print(f"tickfight {VERSION} (engine {'compiled' if compiled else 'interpreted'})")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, help="Say whether the engine is compiled."
        ),
    ] = False,
) -> None:
    """A combat simulator for tabletop role-playing games that run on a timeline."""
    # Typer reads the program's own options from this signature, and its help from the docstring.


def application(first_word: str = "") -> typer.Typer:
    """Build the Typer app. If `first_word` is a command it has only that one, to start quickly."""
    app = typer.Typer(
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    names = [first_word] if first_word in COMMANDS else COMMANDS
    for name in names:
        command = importlib.import_module(f"des.cli.commands.{name}").command
        guarded = _exit_on_closed_pipe()(command)  # a context manager is also a decorator
        app.command(name)(guarded)
    return app


def main(arguments: list[str] | None = None) -> None:
    """Run the command line: these arguments, or else the program's own."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # the terminal may not be UTF-8
    if arguments is None:  # this is the `tickfight` program itself, and not a call from Python
        skip_last_collection()
        # Pydantic would otherwise read the metadata of every installed package, to find plugins.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    with tidying_if_killed(), collecting_seldom(START_UP), printing_note_warnings():
        try:
            _run(arguments)
        except Killed as killed:
            sys.exit(SIGNALLED + killed.number)  # by the usual way out, so temporary folders go too


def _run(arguments: list[str] | None) -> None:
    """Run the command line, and turn each kind of error into a message and an exit code."""
    words = sys.argv[1:] if arguments is None else arguments
    try:
        app = application(words[0] if words else "")
        app(arguments, prog_name="tickfight")
    except OSError as error:
        _drop_output()
        say(f"error: {error.filename or 'cannot write the output'}: {error.strerror or error}")
        sys.exit(FAILED)
    except Exception as error:
        # These are imported only now, so that `--help` starts quickly.
        from des.documents.problems import InputError
        from des.engine.plan.formulas import FightError

        if not isinstance(error, InputError | FightError):
            raise
        problems = error.problems if isinstance(error, InputError) else [error]
        for problem in problems:
            say(f"error: {problem}")
        sys.exit(BAD_INPUT)


@contextmanager
def _exit_on_closed_pipe() -> Iterator[None]:
    """End quietly if the reader of standard output has gone, as `head` does."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        _drop_output()
        sys.exit(CLOSED_PIPE)


def _drop_output() -> None:
    """Flush standard output or, if that fails, discard it, so that it cannot fail again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
