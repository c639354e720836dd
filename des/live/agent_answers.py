"""A record of what Python agents have answered at a table.

A tactic always gives the same answer in the same state. A user's code need not, so when the fight
is played again the answers that it gave the first time stand.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import orjson

from des.agent.order import Order
from des.agent.policy import PythonPolicy
from des.engine.state.context import Context

# By occasion: an order as it is written, None, or a yes or no.
# An occasion is a text that says who was asked, and at what point in the fight.
Answers = dict[str, Any]


class AnswerRecord:
    """This record holds the first answer that a Python agent gave on each occasion.

    New answers are recorded only between `start_recording` and `stop_recording`.
    """

    def __init__(self) -> None:
        self.standing: Answers = {}
        self._new: Answers | None = None  # those of this recording; None if there is none

    def start_recording(self) -> None:
        """Start to keep new answers."""
        self._new = {}

    def stop_recording(self) -> Answers:
        """Stop keeping new answers, and return those kept since `start_recording`."""
        new = self._new or {}
        self._new = None
        return new

    def forget(self, answers: Answers) -> None:
        """Remove these answers from the record, as their step has been undone."""
        for occasion in answers:
            del self.standing[occasion]

    def settle(self, occasion: str, answer: object) -> Any:
        """Return the answer that counts on an occasion: the recorded one, or else `answer`.

        During a recording, a new answer is kept for the next time that the occasion is played.
        """
        if occasion not in self.standing and self._new is not None:
            self.standing[occasion] = self._new[occasion] = answer
        return self.standing.get(occasion, answer)


def _as_json(answer: object) -> object:
    """Return an agent's answer as it will read back from a saved table."""
    if isinstance(answer, Order):
        return orjson.loads(orjson.dumps(answer.written(), default=str))
    return None if answer is None else bool(answer)


class RecordedPolicy(PythonPolicy):
    """A Python agent whose answers in the table's own fight go through the record."""

    def __init__(
        self,
        policy: PythonPolicy,
        record: AnswerRecord,
        read: Callable[[Mapping[str, object]], Order],
    ) -> None:
        """Wrap `policy`. `read` turns a recorded order back into an `Order`."""
        super().__init__(policy.name, policy.kind, policy.reacts_to, policy.orders, policy.replay)
        self._record = record
        self._read = read

    def _fresh(self) -> RecordedPolicy:
        """Return a policy for the same class of agent, which uses the same record."""
        return RecordedPolicy(self, self._record, self._read)

    def _ask(self, context: Context, method: str, *arguments: object) -> object:
        """Call a method of the agent, but return its first answer if it has been asked before."""
        # It is asked even if the answer stands, so that its memory keeps up with the fight.
        answer = super()._ask(context, method, *arguments)
        journal = context.fight.journal
        if journal is None:
            return answer  # this is only a copy of the fight, such as one played for the odds
        if method == "choose" and not isinstance(answer, Order | None):
            return answer  # `decide` will refuse it, so it is not worth recording
        # Who is asked, after how many choices and how many events, is the same in every replay.
        occasion = f"{context.me.name} {context.me.choices} {len(journal.events)}"
        as_json = _as_json(answer)
        recorded = self._record.settle(occasion, as_json)
        if recorded == as_json:
            return answer
        is_order = isinstance(recorded, dict)
        return self._read(recorded) if is_order else recorded
