"""Tickfight: a combat simulator for tabletop role-playing games that run on a timeline.

Each name is imported when it is first used, so that workers and `--help` start quickly.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from des.version import VERSION as __version__

if TYPE_CHECKING:
    from des.agent.combatant import Combatant as Combatant
    from des.agent.order import Order as Order
    from des.agent.play_outs import PlayOut as PlayOut
    from des.agent.policy import Agent as Agent
    from des.agent.view import View as View
    from des.api.analysis import Analysis as Analysis
    from des.api.analysis import analyze as analyze
    from des.api.balance import Balance as Balance
    from des.api.balance import BalanceCurve as BalanceCurve
    from des.api.balance import balance as balance
    from des.api.compare import compare as compare
    from des.api.comparison import Comparison as Comparison
    from des.api.curves import Curves as Curves
    from des.api.curves import curves as curves
    from des.api.importing import Imported as Imported
    from des.api.importing import import_creatures as import_creatures
    from des.api.load_result import load_result as load_result
    from des.api.odds import Odds as Odds
    from des.api.odds import odds as odds
    from des.api.race import Race as Race
    from des.api.race import race as race
    from des.api.report import write_report as write_report
    from des.api.run import Run as Run
    from des.api.run import run as run
    from des.api.sheet import Sheet as Sheet
    from des.api.sheet import sheet as sheet
    from des.api.studies import Interrupted as Interrupted
    from des.api.sweep import Sweep as Sweep
    from des.api.sweep import sweep as sweep
    from des.api.timing import Timing as Timing
    from des.api.timing import timing as timing
    from des.api.tournament import Tournament as Tournament
    from des.api.tournament import tournament as tournament
    from des.api.tune import Tune as Tune
    from des.api.tune import tune as tune
    from des.api.verify import Verdict as Verdict
    from des.api.verify import verify as verify
    from des.api.weights import Weights as Weights
    from des.api.weights import weights as weights
    from des.config.check.files import Checked as Checked
    from des.config.check.files import check as check
    from des.config.contents import contents as contents
    from des.config.contents import describe as describe
    from des.config.scenario import Scenario as Scenario
    from des.config.scenario import load as load
    from des.config.schemas import schema as schema
    from des.config.starters import new as new
    from des.documents.problems import InputError as InputError
    from des.engine.plan.formulas import FightError as FightError
    from des.live.fight import LiveFight as LiveFight
    from des.log.reader import LogReader as LogReader
    from des.show.table import Table as Table

_HOMES = {
    "des.agent.combatant": ("Combatant",),
    "des.agent.policy": ("Agent",),
    "des.agent.order": ("Order",),
    "des.agent.play_outs": ("PlayOut",),
    "des.agent.view": ("View",),
    "des.api.analysis": ("Analysis", "analyze"),
    "des.api.balance": ("Balance", "BalanceCurve", "balance"),
    "des.api.compare": ("compare",),
    "des.api.comparison": ("Comparison",),
    "des.api.curves": ("Curves", "curves"),
    "des.api.importing": ("Imported", "import_creatures"),
    "des.api.load_result": ("load_result",),
    "des.api.odds": ("Odds", "odds"),
    "des.api.race": ("Race", "race"),
    "des.api.report": ("write_report",),
    "des.api.run": ("Run", "run"),
    "des.api.sheet": ("Sheet", "sheet"),
    "des.api.studies": ("Interrupted",),
    "des.api.sweep": ("Sweep", "sweep"),
    "des.api.timing": ("Timing", "timing"),
    "des.api.tournament": ("Tournament", "tournament"),
    "des.api.tune": ("Tune", "tune"),
    "des.api.verify": ("Verdict", "verify"),
    "des.api.weights": ("Weights", "weights"),
    "des.config.check.files": ("Checked", "check"),
    "des.config.contents": ("contents", "describe"),
    "des.config.schemas": ("schema",),
    "des.config.starters": ("new",),
    "des.documents.problems": ("InputError",),
    "des.config.scenario": ("Scenario", "load"),
    "des.engine.plan.formulas": ("FightError",),
    "des.live.fight": ("LiveFight",),
    "des.log.reader": ("LogReader",),
    "des.show.table": ("Table",),
}
_MODULE_OF = {name: module for module, names in _HOMES.items() for name in names}
__all__ = ["__version__"]
__all__ += _MODULE_OF


def __getattr__(name: str) -> object:
    """Import a public name from its module when it is asked for, as in `des.run`."""
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'des' has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
