"""This module puts a template, its styles and its scripts into one self-contained file."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import jinja2

from des.documents.problems import Where, input_error
from des.files import AnyPath, is_stream
from des.outputs import PAGE, check_target, output
from des.version import VERSION

_WEB = Path(__file__).with_name("web")


def render(
    template: str, assets: Sequence[str], live_from: Path | None = None, **values: object
) -> str:
    """Return a template's HTML, with the style sheets and scripts in `assets` inlined in order.

    A live page has more assets in the folder `live_from`, and may talk to its own server.
    """
    templates = _templates(live_from)
    assert templates.loader is not None
    names = ("page.css", "theme.js", *assets)
    files = {name: templates.loader.get_source(templates, name)[0] for name in names}
    styles = [text for name, text in files.items() if name.endswith(".css")]
    scripts = [text for name, text in files.items() if name.endswith(".js")]
    # The Content Security Policy lets the page run only what is inlined here, and load nothing.
    policy = (
        f"default-src 'none'; script-src {_hashes(scripts)}; style-src {_hashes(styles)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    if live_from is not None:
        policy += "; connect-src 'self'"
    page = templates.get_template(template)
    return page.render(values, styles=styles, scripts=scripts, policy=policy, version=VERSION)


def check_page(path: AnyPath) -> None:
    """Refuse a path that a page cannot be saved as."""
    out = Path(path)
    check_target(out, PAGE)
    if out.suffix.lower() not in (".html", ".htm") and not is_stream(out):
        raise input_error(Where(str(out)), "a page is HTML", "Give it a name that ends in .html")


def save_page(page: str, path: AnyPath) -> None:
    """Write a page to a file, whole or not at all."""
    with output(path, PAGE) as file:
        file.write(page.encode(errors="replace"))


def _hashes(texts: list[str]) -> str:
    """Return the hashes that let these scripts or styles pass the page's security policy."""
    digests = (base64.b64encode(hashlib.sha256(text.encode()).digest()) for text in texts)
    return " ".join(f"'sha256-{digest.decode()}'" for digest in digests)


@cache
def _templates(more: Path | None) -> jinja2.Environment:
    """Return the Jinja environment for the pages' templates, and for those in the folder `more`."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader([_WEB] if more is None else [_WEB, more]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        optimized=False,  # optimizing a template takes longer than rendering it does
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates
