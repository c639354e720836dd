"""Plays its options out on copies of the fight, with fresh dice, and picks the best."""

from collections.abc import Callable

from des import Order, View

Trial = Callable[[Order, int], float]


class Lookahead:
    """It follows a tactic, unless play-outs show that another order does clearly better."""

    tactic = "focus-fire"  # everyone follows it in a play-out, after the order on trial
    purse = 1200  # play-outs for one combatant's fight; early choices matter most
    least = 48  # play-outs for a choice, once the purse runs low
    probes = 8  # if the tactic comes out ahead in all of these, there is no need to look further
    rounds = 4  # how far a play-out goes
    margin = 0.3  # about one standard deviation of the gap between two play-outs

    def __init__(self) -> None:
        self.spent = 0

    def choose(self, view: View) -> Order:
        usual, trial = Order.follow(self.tactic), self._judge(view)
        if all(trial(usual, -1 - probe) > 0 for probe in range(self.probes)):
            return usual
        budget = max(self.least, (self.purse - self.spent) // 3)
        rivals = sorted(view.options(), key=lambda _: view.random.random())[: budget // 3]
        return self._knock_out(usual, rivals, trial, budget)

    def _judge(self, view: View) -> Trial:
        """Scores a play-out by my side's lead in hit points, and by who won."""
        me = view.me
        ours = {one.name for one in (me, *view.allies, *view.fallen) if one.side == me.side}
        theirs = {one.name for one in (*view.enemies, *view.fallen)} - ours
        whole = sum(one.hp for one in (me, *view.allies, *view.enemies))

        def trial(order: Order, luck: int) -> float:
            self.spent += 1
            end = view.play_out(order, luck, self.rounds, self.tactic)
            lead = sum(max(0, end.hp[name]) for name in ours)
            lead -= sum(max(0, end.hp[name]) for name in theirs)
            prize = 0 if end.winner is None else 0.25 if end.winner == me.side else -0.25
            return lead / whole + prize

        return trial

    def _knock_out(self, usual: Order, rivals: list[Order], trial: Trial, budget: int) -> Order:
        """Try all on the same dice, drop the worse half, and try the rest again."""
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
