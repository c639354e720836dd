"""Plays its options out on copies of the fight, with fresh dice, and picks the best."""

from collections.abc import Callable

from des import Order, View

Trial = Callable[[Order, int], float]


class Lookahead:
    """It follows a tactic, unless play-outs show that another order does clearly better."""

    tactic = "focus-fire"  # everyone follows it in a play-out, after the order on trial
    purse = 450  # play-outs for one combatant's fight; early choices matter most
    spell_purse = 1600  # the same while it has a spell left, as a spell is used only once
    least = 32  # play-outs for a choice, once the purse runs low
    probes = 8  # if the tactic wins all of these, there is no need to look further
    most_rounds = 20.0  # how far a probe goes
    horizon = 0.6  # the share of the rest of the fight that is played out; the end is mostly luck
    margin = 0.2  # about the standard deviation of the gap between two play-outs
    reacts_to = ("hit", "contact", "target_lost")

    def __init__(self) -> None:
        self.spent = 0
        self.usual = self.order = Order.follow(self.tactic)

    def choose(self, view: View) -> Order:
        if view.free and not view.me.busy and not view.is_early(self.usual):
            self.order = self._search(view)
        elif not (view.free and view.me.busy and view.can(self.order)):
            # Reactions are left to the tactic. An action that waits at a gate is seen through.
            self.order = self.usual
        return self.order

    def _search(self, view: View) -> Order:
        probes = [
            view.play_out(self.usual, -1 - probe, self.most_rounds, self.tactic)
            for probe in range(self.probes)
        ]
        if all(probe.winner == view.me.side for probe in probes):
            return self.usual
        purse = self.spell_purse if view.me.has_spells else self.purse
        budget = max(self.least, (purse - self.spent) // 3)
        rivals = [order for order in view.options() if not view.is_early(order)]
        rivals = sorted(rivals, key=lambda _: view.random.random())[: budget // 3]
        rounds = self.horizon * sorted(probe.rounds for probe in probes)[len(probes) // 2]
        return self._knock_out(rivals, self._judge(view, rounds), budget)

    def _judge(self, view: View, rounds: float) -> Trial:
        """Scores a play-out by my side's lead, half in hit points and half in who is still up."""
        me = view.me
        up = [me, *view.allies, *view.enemies]
        signs = {one.name: 1 if one.side == me.side else -1 for one in (*up, *view.fallen)}
        whole = sum(one.hp for one in up)

        def trial(order: Order, luck: int) -> float:
            self.spent += 1
            hp = view.play_out(order, luck, rounds, self.tactic).hp
            return sum(
                sign * (hp[name] / whole + 1 / len(up)) / 2
                for name, sign in signs.items()
                if hp[name] > 0
            )

        return trial

    def _knock_out(self, rivals: list[Order], trial: Trial, budget: int) -> Order:
        """Try all on the same dice, drop the worse half, and try the rest again."""
        usual = self.usual
        scores = dict.fromkeys([usual, *rivals], 0.0)
        tries = 0
        for heats_left in range(max(1, (len(rivals) - 1).bit_length()), 0, -1):
            runners = [usual, *rivals]
            if budget < len(runners):
                break
            for _ in range(max(1, budget // (heats_left * len(runners)))):
                tries += 1
                budget -= len(runners)
                for order in runners:
                    scores[order] += trial(order, tries)
            rivals = sorted(rivals, key=lambda order: -scores[order])[: (len(rivals) + 1) // 2]
        best = rivals[0] if rivals else usual
        return best if scores[best] - scores[usual] > self.margin * tries**0.5 else usual
