"""This module spells the commands that are printed, in a way that both sh and cmd.exe accept.

The two shells share only double quotes, and neither can protect every character with them. So a
value that has such a character is written as a YAML string with escapes, which `unquoted` reads.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from des.documents.diagnostics import STRICT
from des.documents.problems import Where
from des.documents.yaml_reader import parse

# A word that needs no quotes in either shell, such as `--seed` or `orcs.count=3`.
_BARE = re.compile(r"[A-Za-z0-9_./:=+-]+")
# What means nothing to either shell inside double quotes.
_SAFE = re.compile(r"(?:[\w .,:;=+*/?#@~'(){}\[\]<>&|^-]|\\(?=\w))*")
# Between \" and \", cmd.exe takes itself to be outside the quotes.
_TO_ESCAPE = re.compile(r"[^\w .,:+/-]")
# Text that YAML reads back unquoted, such as `long sword` or `1d8+2`, but not `null`.
_PLAIN_YAML = re.compile(r"(?!(?i:null)$)\w(?:[\w .+/-]*\w)?")
# A YAML string in either kind of quotes, such as 'Ann''s bow' or "5\x25".
QUOTED = r"""'(?:[^']|'')*'|"(?:[^"\\]|\\.)*\""""


def command(*words: str) -> str:
    """Return a `tickfight` command. Users' words go through `argument` or `setting` first."""
    # A word with a space or a special character goes in double quotes, so its own are escaped.
    escaped = (word.replace('"', '\\"') for word in words)
    quoted = [word if _BARE.fullmatch(word) else f'"{word}"' for word in escaped]
    return " ".join(["tickfight", *quoted])


def argument(value: str) -> str:
    """Return a scenario's or a ruleset's name or path as an argument, in YAML quotes if needed."""
    # A leading - would make it an option, and a leading ~ a home folder.
    if _needs_no_quotes(value) and not value.startswith(("-", "~")):
        return value
    return _quoted(value)


def setting(path: str, value: object) -> str:
    """Return the `PATH=VALUE` argument that sets this value, which may be a list or a mapping."""
    if "=" in path or not _needs_no_quotes(path):
        path = _quoted(path)
    if value is None:
        return f"{path}="
    if isinstance(value, str) and _needs_no_quotes(value):
        return f"{path}={value}"
    return f"{path}={_yaml(value)}"


def unquoted(written: str, where: Where) -> str:
    """Return the value that `argument` or `setting` put in quotes, or unquoted text as it is."""
    if re.fullmatch(QUOTED, written):
        return str(parse(written, where, STRICT, lines=False))
    return written


def _needs_no_quotes(value: str) -> bool:
    """Return whether a value can be given to `--set` without YAML quotes."""
    if not value or value != value.strip():
        return False
    starts_like_yaml = value[0] in "[{'"  # a list, a mapping or a quoted string
    return not starts_like_yaml and _SAFE.fullmatch(value) is not None


def _yaml(value: object) -> str:
    """Return a value as YAML on one line."""
    if isinstance(value, dict):
        return _listed("{", (f"{_yaml(key)}: {_yaml(item)}" for key, item in value.items()), "}")
    if isinstance(value, list):
        return _listed("[", map(_yaml, value), "]")
    if value is None:
        return "null"
    return str(value) if _PLAIN_YAML.fullmatch(str(value)) else _quoted(str(value))


def _listed(opening: str, items: Iterable[str], closing: str) -> str:
    """Join items with commas, between brackets."""
    return opening + ", ".join(items) + closing


def _quoted(value: str) -> str:
    """Quote text as a YAML string, with escapes if a shell would change any character of it."""
    if _SAFE.fullmatch(value):
        return "'" + value.replace("'", "''") + "'"  # YAML doubles a quote inside single quotes
    return '"' + _TO_ESCAPE.sub(lambda match: _escape(ord(match[0])), value) + '"'


def _escape(code: int) -> str:
    """Return YAML's escape sequence for a character."""
    return f"\\x{code:02x}" if code < 0x100 else f"\\U{code:08x}"
