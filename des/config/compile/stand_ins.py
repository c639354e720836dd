"""Bundled tactics can stand in for a combatant's own agent."""

from __future__ import annotations

from collections.abc import Callable

from des.config.compile.order_compiler import OrderCompiler
from des.config.compile.tactic_lines import build_tactic
from des.config.resolve import library
from des.config.resolve.tactic_files import gather
from des.documents.diagnostics import STRICT
from des.documents.document import slug
from des.documents.problems import unknown
from des.engine.plan.orders import Policy
from des.formats.order_file import TacticFile


class StandIns:
    """This compiles bundled tactics for a Python agent to follow, or to play out a fork with."""

    def __init__(self, order_compilers: Callable[[], list[OrderCompiler]]) -> None:
        self._order_compilers = order_compilers
        self._policies: dict[str, list[Policy]] = {}  # cached by the tactic's name

    def policies(self, name: str) -> list[Policy]:
        """Return the bundled tactic of this name, compiled for each combatant."""
        if name not in self._policies:
            paths = {
                agent: path
                for agent, path in library.bundled("agent").items()
                if path.suffix != ".py"
            }
            if slug(name) not in paths:
                raise unknown(name, "bundled tactic", paths)
            file = TacticFile.read(gather(paths[slug(name)], slug(name), STRICT))
            policies: list[Policy] = []
            for compiler in self._order_compilers():
                policy = build_tactic(compiler.for_tactic(file), name, file)
                policies += [policy for _ in compiler.abilities.group.actors]
            self._policies[name] = policies
        return self._policies[name]
