"""Finding scenarios, rulesets, catalogs and agents: by path, or by name in a few folders."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from des.config.document import Table, read_file, slug, where_of
from des.config.problems import mistake, quote, unknown

FOLDERS = {
    "scenario": "configs/scenarios",
    "ruleset": "configs/rulesets",
    "catalog": "configs/catalog",
    "agent": "agents",
}
_DATA = (".yaml", ".yml", ".json")


@cache
def bundle() -> Path:
    """A wheel carries the content inside the package; a checkout has it beside the package."""
    package = Path(__file__).parent.parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def bundled(kind: str, parts: bool = False) -> dict[str, Path]:
    """What is bundled, by name. The files in `parts/` are only there to be extended."""
    folder = bundle() / FOLDERS[kind]
    suffixes = (*_DATA, ".py") if kind == "agent" else _DATA
    return (_files(folder / "parts", suffixes) if parts else {}) | _files(folder, suffixes)


def find(kind: str, name: str) -> Path:
    """A name with a suffix or a slash is a path, relative to the file that it is written in."""
    where = where_of(name)
    folder = where.folder if where and where.folder else Path()
    written = name.strip().replace("\\", "/")
    if "/" in written or written.lower().endswith((*_DATA, ".py")):
        path = folder / written
        if not _is_file(path):
            near = [file.name for file in _files(path.parent, (*_DATA, ".py")).values()]
            fix = unknown(path.name, kind, near).problems[0].fix
            raise mistake(name, f"there is no {kind} file {quote(path)}", fix)
        return path
    if kind == "scenario" and _is_file(folder / written):
        return folder / written
    known = bundled(kind, parts=True)
    if slug(name) not in known:
        for own in (folder / FOLDERS[kind], Path(FOLDERS[kind]), folder):
            if path_there := _files(own, _DATA).get(slug(name)):
                return path_there
        raise unknown(name, kind, bundled(kind))
    return known[slug(name)]


def read(path: Path) -> Table:
    return _read_bundled(path) if is_bundled(path) else read_file(path)


def is_bundled(path: Path) -> bool:
    return any(path.is_relative_to(bundle() / folder) for folder in FOLDERS.values())


@cache
def _read_bundled(path: Path) -> Table:
    return read_file(path)


def _files(folder: Path, suffixes: tuple[str, ...]) -> dict[str, Path]:
    try:
        paths = sorted(folder.iterdir())
    except (OSError, ValueError):
        return {}
    return {slug(p.stem): p for p in paths if p.suffix.lower() in suffixes and p.stem[0] != "_"}


def _is_file(path: Path) -> bool:
    try:
        return path.exists() and not path.is_dir()
    except (OSError, ValueError):
        return False
