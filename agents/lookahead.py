"""Plays its options out on copies of the fight, with fresh dice, and keeps to the best."""

from statistics import fmean

from des import Order, View

HABITS = ("attack", "charge", "cast", "best")  # orders that are worth giving again and again
NOT_TRIED = ("wait", "move", "charge")  # in each of their many forms: those below stand for them
MANEUVERS = (
    Order("move", away_from="nearest enemy"),
    Order("wait", ticks="0.5 round"),
    Order("move", away_from="nearest friend", distance=15),
)


class Lookahead:
    """It follows a tactic, unless play-outs show that another order does better."""

    tactic = "default"  # everyone follows it in a play-out, bar the order on trial
    purse = 230_000  # the `work` of all play-outs in one combatant's fight
    share = 0.35  # of what is left goes on one choice, as the early ones matter most
    probes = 7  # if its present order wins all of these, there is no need to look further
    most_rounds = 30.0  # of a play-out
    margin = 0.1  # about half the standard deviation of the gap between two play-outs
    reacts_to = ("hit", "contact", "target_lost")

    def __init__(self) -> None:
        self.spent = 0
        self.usual = self.order = Order.follow(self.tactic)
        self.seen: object = None

    def choose(self, view: View) -> Order:
        if not view.free:
            return self.usual
        if self.order.do not in HABITS or not view.can(self.order):
            if view.me.busy:
                return self.order if view.can(self.order) else self.usual
            self.seen = self.seen if self.order is self.usual else None
            self.order = self.usual
        if not view.me.busy and (seen := _situation(view)) != self.seen:
            self.seen, self.order = seen, self._search(view)
        return self.order

    def _search(self, view: View) -> Order:
        budget, trials = self.share * (self.purse - self.spent), Trials(view, self)
        present = self.order
        if budget <= 0 or not (rivals := [one for one in self._orders(view) if one != present]):
            return present
        for _ in range(self.probes):
            trials.play(present)
            if trials.work > budget / 4:
                break
        plays = int(budget / trials.work * len(trials.scores[present]))
        if min(trials.scores[present]) <= 0 and plays >= 8:
            best = trials.knock_out(present, rivals[: plays // 8], plays)
            if trials.gap(best, present) > self.margin / len(trials.scores[best]) ** 0.5:
                present = best
        self.spent += trials.work
        return present

    def _orders(self, view: View) -> list[Order]:
        """A small budget tries only the first few."""
        orders = [order for order in view.options() if order.do not in NOT_TRIED]
        orders += [Order("charge", target=enemy) for enemy in view.enemies]
        view.random.shuffle(orders)
        return [
            order
            for order in (self.usual, *MANEUVERS, *orders)
            if order is self.usual
            or (view.can(order) and (order.do in HABITS or not view.is_early(order)))
        ]


class Trials:
    """The play-outs of one choice. Each order meets the same dice in turn."""

    def __init__(self, view: View, agent: Lookahead) -> None:
        self.view, self.agent = view, agent
        self.scores: dict[Order, list[float]] = {}
        self.work = 0
        me = view.me
        up = [me, *view.allies, *view.enemies]
        self.signs = {one.name: 1 if one.side == me.side else -1 for one in (*up, *view.fallen)}
        self.a_life, self.a_hit_point = 0.5 / len(up), 0.5 / max(1, sum(one.hp for one in up))

    def play(self, order: Order) -> None:
        """The score is my side's lead at the end, half in hit points and half in who is up."""
        scores, agent = self.scores.setdefault(order, []), self.agent
        end = self.view.play_out(
            order, len(scores), agent.most_rounds, agent.tactic, order.do in HABITS
        )
        left = [(sign, end.hp[name]) for name, sign in self.signs.items() if end.hp[name] > 0]
        scores.append(sum(sign * (self.a_life + hp * self.a_hit_point) for sign, hp in left))
        self.work += end.work

    def gap(self, order: Order, other: Order) -> float:
        """How much better the order has done, on the dice that both have met."""
        return fmean(a - b for a, b in zip(self.scores[order], self.scores[other], strict=False))

    def knock_out(self, present: Order, rivals: list[Order], plays: int) -> Order:
        """Try all, drop the worse half, and try the rest again. Gives the last one standing."""
        tries = 0
        for heats_left in range(max(1, (len(rivals) - 1).bit_length()), 0, -1):
            runners = [present, *rivals]
            more = max(1, plays // (heats_left * len(runners)))
            tries, plays = tries + more, plays - more * len(runners)
            for order in runners:
                while len(self.scores.get(order, ())) < tries:
                    self.play(order)
            # Orders that have scored just alike are one order in other words.
            unlike = {self.gap(order, present): order for order in reversed(runners)}
            ranked = [unlike[gap] for gap in sorted(unlike, reverse=True)]
            rivals = [order for order in ranked if order is not present][: (len(rivals) + 1) // 2]
            if not rivals:
                return present
        return rivals[0]


def _situation(view: View) -> object:
    """It thinks again when this has changed, and after each order that is no habit."""
    spells = view.me.gear if view.me.has_spells else None
    return len(view.enemies), len(view.allies), view.me.threatened, spells
