"""`des.import_creatures` turns pasted stat blocks into a catalog."""

from __future__ import annotations

import copy
import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from des.config.resolve.pasted import readable_creatures
from des.documents.problems import Problem, Where
from des.outputs import check_target, output

if TYPE_CHECKING:
    from des.importer.creatures import Creature

CATALOG = "a catalog"


class Imported:
    """This holds the creatures read from some stat blocks. As text, it is their YAML catalog.

    `skipped` says what is wrong with each block that could not be read.
    """

    def __init__(self, creatures: list[Creature], skipped: Iterable[Problem] = ()) -> None:
        self._creatures = creatures
        self.skipped = [str(problem) for problem in skipped]

    @property
    def catalog(self) -> dict[str, Any]:
        """Return the creatures, in the form that a scenario's `catalog` takes."""
        return {
            "creatures": {
                creature.key: copy.deepcopy(creature.entry) for creature in self._creatures
            }
        }

    @property
    def creatures(self) -> list[dict[str, Any]]:
        """Return each creature's `name`, catalog `key`, and what was `left_out` or `guessed`."""
        return [
            {
                "name": creature.name,
                "key": creature.key,
                "left_out": list(creature.entry.get("left_out", ())),
                "guessed": list(creature.entry.get("guessed", ())),
            }
            for creature in self._creatures
        ]

    def to_json(self) -> dict[str, Any]:
        """Return the catalog and the notes as the JSON values that `--json` prints."""
        return {"catalog": self.catalog, "creatures": self.creatures, "skipped": self.skipped}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the catalog. It never replaces a file, as that may have been edited."""
        check_target(path, CATALOG)
        with output(path, CATALOG) as file:
            file.write(str(self).encode())

    def __str__(self) -> str:
        from des.importer.catalog_text import catalog_text

        return catalog_text(self._creatures)

    def __repr__(self) -> str:
        return f"<Imported: {', '.join(creature.key for creature in self._creatures)}>"


def import_creatures(text: str) -> Imported:
    """Read the stat blocks in the text, as pasted from a page or a PDF.

    A block that cannot be read is skipped with a warning, as long as another can.
    """
    imported = Imported(*readable_creatures([(text, Where("the text"))]))
    for problem in imported.skipped:
        warnings.warn(f"not imported: {problem}", stacklevel=2)
    return imported
