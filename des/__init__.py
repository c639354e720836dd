"""Tickfight: a combat simulator for tabletop role-playing games that run on a timeline.

Each name is imported when it is first used, so that workers and `--help` start quickly.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from des.version import VERSION as __version__

if TYPE_CHECKING:
    from des.agent.combatant import Combatant as Combatant
    from des.agent.mind import Agent as Agent
    from des.agent.order import Order as Order
    from des.agent.play_outs import PlayOut as PlayOut
    from des.agent.view import View as View
    from des.config.check import Checked as Checked
    from des.config.check import check as check
    from des.config.contents import contents as contents
    from des.config.formats.schemas import schema as schema
    from des.config.problems import InputError as InputError
    from des.config.scenario import Scenario as Scenario
    from des.config.scenario import load as load
    from des.config.starters import new as new
    from des.engine.nodes import FightError as FightError
    from des.log.analysis import Analysis as Analysis
    from des.log.analysis import analyze as analyze
    from des.log.reader import LogReader as LogReader
    from des.log.replay import Verdict as Verdict
    from des.log.replay import verify as verify
    from des.log.table import Table as Table
    from des.report.write import write_report as write_report
    from des.study.balance import balance as balance
    from des.study.balance_result import Balance as Balance
    from des.study.odds import odds as odds
    from des.study.odds_result import Odds as Odds
    from des.study.run import Run as Run
    from des.study.run import run as run
    from des.study.saved import load_result as load_result
    from des.study.session import Interrupted as Interrupted
    from des.study.sweep import sweep as sweep
    from des.study.sweep_result import Sweep as Sweep
    from des.study.timing import Timing as Timing
    from des.study.timing import timing as timing
    from des.study.tournament import tournament as tournament
    from des.study.tournament_result import Tournament as Tournament

_HOMES = {
    "des.agent.combatant": ("Combatant",),
    "des.agent.mind": ("Agent",),
    "des.agent.order": ("Order",),
    "des.agent.play_outs": ("PlayOut",),
    "des.agent.view": ("View",),
    "des.config.check": ("Checked", "check"),
    "des.config.contents": ("contents",),
    "des.config.formats.schemas": ("schema",),
    "des.config.starters": ("new",),
    "des.config.problems": ("InputError",),
    "des.config.scenario": ("Scenario", "load"),
    "des.engine.nodes": ("FightError",),
    "des.log.analysis": ("Analysis", "analyze"),
    "des.log.reader": ("LogReader",),
    "des.log.replay": ("Verdict", "verify"),
    "des.log.table": ("Table",),
    "des.study.balance": ("balance",),
    "des.study.balance_result": ("Balance",),
    "des.study.odds": ("odds",),
    "des.study.odds_result": ("Odds",),
    "des.study.saved": ("load_result",),
    "des.study.session": ("Interrupted",),
    "des.study.sweep": ("sweep",),
    "des.study.sweep_result": ("Sweep",),
    "des.study.tournament": ("tournament",),
    "des.study.tournament_result": ("Tournament",),
    "des.report.write": ("write_report",),
    "des.study.run": ("Run", "run"),
    "des.study.timing": ("Timing", "timing"),
}
_MODULE_OF = {name: module for module, names in _HOMES.items() for name in names}
__all__ = ["__version__"]
__all__ += _MODULE_OF


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'des' has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
