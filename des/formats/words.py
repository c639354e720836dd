"""This module loads the words of stat blocks that are the same in every game."""

from __future__ import annotations

from pathlib import Path

import yaml

from des.documents.yaml_reader import SAFE_LOADER

_WORDS = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), SAFE_LOADER)
SYNONYMS: dict[str, str] = _WORDS["synonyms"]
TAGS: list[str] = _WORDS["tags"]
CANNOT_BE: dict[str, str] = _WORDS["cannot_be"]
