"""This module finds scenarios, rulesets, catalogs and agents, by path or by name."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from des.documents.diagnostics import STRICT, Diagnostics, collect_errors
from des.documents.document import Section, slug, where_of
from des.documents.problems import InputError, input_error, quote, suggest, unknown
from des.documents.yaml_reader import read_file
from des.formats.kinds import kinds_of

FOLDERS = {
    "scenario": "configs/scenarios",
    "ruleset": "configs/rulesets",
    "game": "configs/games",
    "catalog": "configs/catalog",
    "agent": "agents",
}
_DATA_SUFFIXES = (".yaml", ".yml", ".json")


@cache
def bundle() -> Path:
    """Return the folder of bundled files: in the package in a wheel, or beside it in a checkout."""
    package = Path(__file__).resolve().parents[2]
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


@cache
def bundled(kind: str, parts: bool = False) -> dict[str, Path]:
    """Return the bundled files of a kind, by name.

    `parts` adds the files that can only be extended: the game `base` and, for rulesets, every game
    and the files in the `parts` folder.
    """
    folder = bundle() / FOLDERS[kind]
    if kind == "game":
        games = {path.parent.name: path for path in sorted(folder.glob("*/game.yaml"))}
        return {name: path for name, path in games.items() if parts or name != "base"}
    files = _files(folder, (*_DATA_SUFFIXES, ".py") if kind == "agent" else _DATA_SUFFIXES)
    if parts and kind == "ruleset":
        return bundled("game", parts) | _files(folder / "parts", _DATA_SUFFIXES) | files
    return files


@cache
def of_game(game: str, folder: str) -> dict[str, Path]:
    """Return the files in a bundled game's folder of `extras` or its `catalog`, by name."""
    if game not in bundled("game"):
        return {}
    return _files(bundle() / FOLDERS["game"] / game / folder, _DATA_SUFFIXES)


def find(kind: str, name: str, diagnostics: Diagnostics) -> Path:
    """Return the file that a name or a path stands for.

    A name with a suffix or a slash is a path, relative to the file that it is written in.
    Any other name is looked for among the user's files first, and then in the bundle.
    """
    folder = _folder_of(name)
    written = name.strip().replace("\\", "/")
    where = where_of(name)
    if where is not None and where.stored:
        return _find_for_stored(kind, name)
    if is_path(written) or (kind == "scenario" and _is_file(folder / written)):
        path = at_path(kind, name)
        if other_kind := _other_kind(path, kind):
            raise input_error(
                name, f"{quote(path)} is a {other_kind}, where a {format_of(kind)} belongs"
            )
        return path
    return _find_by_name(kind, name, diagnostics)


def _find_by_name(kind: str, name: str, diagnostics: Diagnostics) -> Path:
    """Return the user's file of this name, or else the bundled one. Warn if both exist."""
    folder = _folder_of(name)
    where = where_of(name)
    bundled_files = bundled(kind, parts=True)
    for path in own(kind, folder, slug(name), loose=not is_from_bundle(name)):
        if slug(name) not in bundled_files:
            return path
        # A file may take the name of the bundled one that it extends, and must not find itself.
        names_itself = where is not None and path.resolve() == Path(where.source).resolve()
        if not names_itself:
            diagnostics.warn(
                f"{path} is used in place of the bundled {format_of(kind)} {quote(name)}"
            )
            return path
    if slug(name) not in bundled_files:
        users_names = [path.stem for path in own(kind, folder) if kinds_at(path)]
        raise unknown(name, kind, [*bundled(kind), *users_names])
    return bundled_files[slug(name)]


def _find_for_stored(kind: str, name: str) -> Path:
    """Return the bundled file that a log or a result names. Those may open no file of the user."""
    if is_path(name):
        cause = f"a stored scenario opens no file, and this one names {quote(name)}"
        raise input_error(name, cause)
    bundled_files = bundled(kind, parts=True)
    if slug(name) not in bundled_files:
        cause = f"there is no bundled {kind} {quote(name)}"
        raise input_error(name, cause, suggest(name, bundled(kind)))
    return bundled_files[slug(name)]


def at_path(kind: str, name: str) -> Path:
    """Return the file at this path, relative to the file that the path is written in."""
    written = name.strip().replace("\\", "/")
    path = Path(written).expanduser() if written.startswith("~/") else _folder_of(name) / written
    if not _is_file(path):
        neighbours = [file.name for file in _files(path.parent, (*_DATA_SUFFIXES, ".py")).values()]
        raise input_error(
            name, f"there is no {kind} file {quote(path)}", suggest(path.name, neighbours)
        )
    return path


def own(kind: str, folder: Path, name: str | None = None, loose: bool = True) -> Iterator[Path]:
    """Yield the user's files of a kind in search order: all of them, or those with the slug `name`.

    The search covers the kind's subfolder of `folder`, such as `configs/rulesets`; then, with
    `loose`, `folder` itself; and last the kind's subfolder of the working directory.
    """
    places = [folder / FOLDERS[kind]]
    if loose:
        places.append(folder)
    places.append(Path(FOLDERS[kind]))
    for place in dict.fromkeys(places):  # each place once
        for stem, path in _files(place, _DATA_SUFFIXES).items():
            is_wanted = name in (None, stem) and not is_bundled(path.resolve())
            if not is_wanted:
                continue
            if place == folder and _other_kind(path, kind):  # loose files may be of any kind
                continue
            yield path


def kind_named(name: str, own_too: bool = True) -> str:
    """Return the kind of file that has this name. With `own_too`, the user's files count."""
    names = {kind: list(bundled(kind, parts=True)) for kind in FOLDERS}
    for kind in FOLDERS:
        if slug(name) in names[kind] or (own_too and any(own(kind, Path(), slug(name)))):
            return kind
    raise unknown(
        name, "file or bundled name", [known for of_kind in names.values() for known in of_kind]
    )


def own_catalogs(folder: Path, loose: bool) -> list[Path]:
    """Return the user's catalogs that apply without being listed in the scenario.

    These are in a catalog folder, or have the name of a bundled catalog. `loose` is as for `own`.
    """
    named = [path for name in bundled("catalog") for path in own("catalog", folder, name, loose)]
    places = (Path(FOLDERS["catalog"]), folder / FOLDERS["catalog"])
    in_folders = [path for place in places for path in _files(place, _DATA_SUFFIXES).values()]
    unique = {path.resolve(): path for path in (*in_folders, *named)}
    return [path for resolved, path in unique.items() if not is_bundled(resolved)]


def is_path(name: str) -> bool:
    """Return whether a name is a path: it has a slash, or the suffix of a file."""
    return "/" in name or "\\" in name or name.strip().lower().endswith((*_DATA_SUFFIXES, ".py"))


def read(path: Path, diagnostics: Diagnostics) -> Section:
    """Read a YAML file. A bundled one is read only once."""
    return read_bundled(path) if is_bundled(path) else read_file(path, diagnostics)


def is_bundled(path: Path | str) -> bool:
    """Return whether the path is that of a bundled file."""
    return str(path).startswith(_bundled_folders())


def is_users(value: object) -> bool:
    """Return whether the user typed this value: it is not bundled, stored or from a stat block."""
    where = where_of(value)
    return where is not None and not (where.stored or where.pasted or is_from_bundle(value))


def is_from_bundle(value: object) -> bool:
    """Return whether this value was written in a bundled file."""
    where = where_of(value)
    return where is not None and where.folder is not None and is_bundled(where.source)


@cache
def _bundled_folders() -> tuple[str, ...]:
    """Return the path of each folder of bundled files."""
    return tuple(f"{bundle() / folder}{os.sep}" for folder in FOLDERS.values())


def _folder_of(name: str) -> Path:
    """Return the folder in which to look for a name: usually that of the file that mentions it."""
    where = where_of(name)
    if where is None or where.folder is None:
        return Path()
    if is_bundled(Path(where.source)) and not is_path(name):
        return Path()  # the user may have a file of this name, to use in place of the bundled one
    return where.folder


def format_of(kind: str) -> str:
    """Return the format of a kind of file. An agent is a tactic, and a game is a ruleset."""
    return {"agent": "tactic", "game": "ruleset"}.get(kind, kind)


def kinds_at(path: Path) -> list[str]:
    """Return the kinds that a file may be, judged by its content, or [] if that cannot be told.

    A pipe is not examined, as it can be read only once.
    """
    if path.suffix.lower() == ".py" or not path.is_file():
        return []
    try:
        with collect_errors() as diagnostics:
            return kinds_of(read(path, diagnostics))
    except InputError:
        return []  # reading it in earnest will say what is wrong


def _other_kind(path: Path, kind: str) -> str:
    """Return the kind of file that a path holds, if it is clearly not `kind`, or else ""."""
    kinds = kinds_at(path)
    return kinds[0] if kinds and format_of(kind) not in kinds else ""


@cache
def read_bundled(path: Path) -> Section:
    """Read a bundled YAML file, once."""
    return read_file(path, STRICT)


def _files(folder: Path, suffixes: tuple[str, ...]) -> dict[str, Path]:
    """Return the files in a folder that have one of these suffixes, by slug."""
    try:
        names = sorted(name for name in os.listdir(folder) if name.lower().endswith(suffixes))  # noqa: PTH208
    except (OSError, ValueError):
        return {}
    visible = [name for name in names if not name.startswith(("_", "."))]
    return {slug(name.rpartition(".")[0]): folder / name for name in visible}


def _is_file(path: Path) -> bool:
    """Return whether the path is that of a file or a pipe.

    A path that the system refuses is not.
    """
    try:
        return path.exists() and not path.is_dir()
    except (OSError, ValueError):
        return False
