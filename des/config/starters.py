"""This module starts a file for the user: a commented example, or a copy of a bundled file."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path

from des.config import shell
from des.config.resolve import library
from des.config.schemas import schema
from des.documents.document import slug
from des.documents.problems import InputError, input_error, quote, unknown
from des.files import atomic_file
from des.formats.kinds import FORMATS

SCHEMAS = ".tickfight"


def new(name: str, path: str | os.PathLike[str] | None = None) -> Path:
    """Start a scenario, ruleset, catalog or tactic, or copy the bundled file of this name.

    It never overwrites. A JSON Schema for editors goes in a hidden folder beside the file.
    """
    kind, source = _source(name)
    target = _target(source, path)
    if os.path.lexists(target):
        other_command = shell.command("new", slug(name), f"other{source.suffix}")
        fix = f"Give another path, as in `{other_command}`"
        raise input_error(None, f"{quote(target)} is there already", fix)
    content = source.read_bytes()
    if source.suffix == ".py":
        _write(target, content)
    else:
        schema_path = f"{SCHEMAS}/{kind}.schema.json"
        _write(target, f"# yaml-language-server: $schema={schema_path}\n".encode() + content)
        _write(target.parent / schema_path, json.dumps(schema(kind), indent=1).encode())
    return target


def _write(path: Path, content: bytes) -> None:
    """Write a file whole or not at all."""
    with atomic_file(path) as file:
        file.write(content)


def _target(source: Path, path: str | os.PathLike[str] | None) -> Path:
    """Return where the copy of `source` goes, given a file, a folder or no path at all."""
    # A copy named random.py would hide the standard library's from every script beside it.
    keeps_name = library.is_bundled(source) and source.suffix != ".py"
    file_name = source.name if keeps_name else f"my-{source.name}"
    target = Path(file_name if path is None else path)
    ends_in_slash = path is not None and os.fspath(path).endswith(("/", os.sep))
    if os.path.isdir(target) or ends_in_slash:  # noqa: PTH112
        return target / file_name
    return target if target.suffix else target.with_suffix(source.suffix)


def kind_of_new(name: str) -> str:
    """Return the kind of file that `new` starts for this name."""
    return _source(name)[0]


def _source(name: str) -> tuple[str, Path]:
    """Return the kind of file that `new` starts for this name, and the file that it copies."""
    wanted = library.format_of(slug(name))
    if wanted in FORMATS:  # a kind of file, such as `scenario`, starts from its example
        return wanted, Path(__file__).with_name("examples") / f"{wanted}.yaml"
    # A scenario and an agent may share a name; `agents/NAME` tells them apart.
    kind, _, bare_name = wanted.rpartition("s/")  # `agents/archer` gives `agent` and `archer`
    if kind in library.FOLDERS and bare_name in library.bundled(kind):
        return library.format_of(kind), library.bundled(kind)[bare_name]
    try:
        kind = library.kind_named(name, own_too=False)
    except InputError:
        raise _unknown_name(name) from None
    return library.format_of(kind), library.bundled(kind, parts=True)[slug(name)]


def _unknown_name(name: str) -> InputError:
    """Return the error for a name that `new` does not know.

    If the name resembles no known one, the user may have meant it as the name of the new file, so
    the error shows how to give that.
    """
    names = [known for kind in library.FOLDERS for known in library.bundled(kind)]
    error = unknown(name, "kind or bundled name", [*FORMATS, *names])
    if "Did you mean" in error.problems[0].fix:
        return error
    stem = re.sub(r"[^\w-]", "", slug(name)).strip("-") or "mine"  # safe in a file's name
    fix = f"For a file of your own, write `{shell.command('new', 'scenario', f'{stem}.yaml')}`"
    return input_error(None, error.problems[0].cause, fix)
