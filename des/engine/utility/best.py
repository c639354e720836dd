"""`do: best`: of all its options and targets, the one that is worth most for the time it takes."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import mypyc_attr

from des.engine.choice.consider import NEEDLESS, consider_on, may_step, untimely
from des.engine.plan.formulas import Node
from des.engine.plan.lists import is_among
from des.engine.plan.orders import NOBODY, Choice, CompiledOrder, Policy, SpellInfo
from des.engine.plan.rules import Kind, Moment
from des.engine.plan.terrain import FAR
from des.engine.rules import marks, pools
from des.engine.space import routes
from des.engine.space.distance import enemies_near, gap_between, has_enemy_within, straight_line
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.fight import CROWD, Fight
from des.engine.utility import aid, cost, harm, holding_back
from des.engine.utility.decision import STURDIEST, DecisionContext, all_enemies, nearest_enemies
from des.engine.utility.evaluator import Evaluator
from des.engine.utility.options import Option

_LATER: Final = 0.5  # what cannot be done just now is still worth waiting for
_EXPOSED: Final = 0.85  # one who can strike from afar gives up its safety by closing in
_SHOT_AT: Final = 0.4  # of the shots that cover would turn, as a shooter has other targets
_ALIKE: Final = 1 + 1e-9


@final
class Best(Policy):
    """The policy that picks the option and target with the most utility for their time.

    `options` are sorted by name, so that the order of a member's lists changes nothing.

    `closing` is a way to gain a square that is quicker than a move, if the ruleset has one.
    `pause` is a short wait.
    """

    def __init__(
        self,
        evaluator: Evaluator,
        options: list[Option],
        closing: CompiledOrder | None,
        pause: CompiledOrder | None,
        suits: Node | None,
    ) -> None:
        super().__init__("best")
        self.evaluator: Final = evaluator
        self.attacks = [option for option in options if option.ability.harmful]
        self.others: Final = [option for option in options if not option.ability.harmful]
        for option in self.attacks:
            if option.ability.is_spell():
                option.use_spell_info(_SpellInfo(evaluator, option))
        self.closing: Final = closing
        self.pause: Final = pause
        self.suits = suits
        self.has_one_option = len(options) == 1
        self.is_melee = all(option.ability.melee for option in self.attacks)
        self.reach = min([option.ability.reach for option in self.attacks], default=1)

    def decide(self, context: Context) -> Choice | None:
        """Weigh every option against the nearest enemies, and return the best choice that can be
        made.
        """
        fight, me = context.fight, context.me
        if self.is_melee and has_enemy_within(fight, me, self.reach):
            enemies = enemies_near(fight, me, fight.plan.longest_reach)
        else:
            enemies = nearest_enemies(fight, me)
        weighing = _Weighing(self, DecisionContext(context, self.evaluator, enemies))
        weighing.weigh_all()
        if weighing.has_tried_attacks and not weighing.can_hurt_any:
            everyone = all_enemies(fight, me)
            if len(everyone) > len(enemies):
                weighing = _Weighing(self, DecisionContext(context, self.evaluator, everyone))
                weighing.weigh_all()
        while weighing.score > 0:
            choice = weighing.carry_out()
            if choice is not None:
                return choice
            weighing.weigh_all()
        return weighing.wait() if weighing.holds_back else None


@final
class _SpellInfo(SpellInfo):
    """A spell turns to a new target, and an area is laid, only as it lands."""

    def __init__(self, evaluator: Evaluator, option: Option) -> None:
        self.evaluator: Final = evaluator
        self.option: Final = option

    def affects(self, fight: Fight, caster: Combatant, other: Combatant) -> bool:
        """Return whether the spell could do anything to this combatant."""
        outcome = self.evaluator.outcome(fight.plan, self.option, caster, other, 1)
        return outcome.hurts > 0 or outcome.breaks > 0 or not outcome.is_plain


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Weighing:
    """One choice. If the best turns out to be impossible, the rest are weighed again."""

    def __init__(self, policy: Best, decision: DecisionContext) -> None:
        self.policy: Final = policy
        self.decision: Final = decision
        self.me: Final = decision.me
        self.ruled_out: list[Option] | None = None
        self.no_walk: list[Option] | None = None  # those that count only on whoever is in reach
        self.put_off: Option | None = None  # the best of them that needs no walk
        self.put_off_score = 0.0
        self.has_thought_of_waiting = False
        self.holds_back = False
        self.has_tried_attacks = False
        self.can_hurt_any = False
        self.can_hurt_from_here = False
        # The best so far.
        self.option: Option | None = None
        self.target: Combatant | None = None
        self.score = 0.0
        self.steps = 0
        self.ties = 0
        self.runner_up: Option | None = None
        self.runner_up_score = 0.0

    def weigh_all(self) -> None:
        """Score every option that is open, and keep the best.

        The `score` stays 0 if none is worth doing.
        """
        self.option = self.runner_up = None
        self.score = self.runner_up_score = 0.0
        for option in self.policy.attacks:
            if self._is_open(option):
                self._weigh_attack(option)
        for option in self.policy.others:
            if self._is_open(option) and option.ability.aimed:
                self._weigh_aid(option)
            elif self._is_open(option):
                self._weigh_own(option)

    def carry_out(self) -> Choice | None:
        """Return the choice for the best option, or rule that out and return None if it cannot be
        taken.
        """
        option, target, decision = self.option, self.target, self.decision
        assert option is not None
        assert target is not None
        if self.steps and option.ability.melee and self._decides_to_hold_back():
            return None
        if (
            self.steps
            and not decision.minds_others
            and not self.policy.is_melee
            and _is_tight(decision)
        ):
            decision.minds_others = True
            if cost.steps(decision, option, target) > self.steps + 1:
                return None
        if self.steps and self.put_off is not None and self.score < self.put_off_score:
            return Choice(self.put_off.order, None, NOBODY, 0)  # a caster keeps out of the front
        context, me = decision.context, self.me
        stays = me.marks and not self.steps and marks.has_one_ended_by(me, Moment.MOVES)
        order = option.standing if stays else option.order
        if self.steps and option.ability.harmful and not self.can_hurt_from_here:
            if has_enemy_within(decision.fight, me, me.reach()):
                order = option.past_others()
        choice = consider_on(context, order, None if order.selector is None else target)
        is_timely = decision.is_under_way(option) or not untimely(
            decision.fight, context.lane, order
        )
        if isinstance(choice, Choice) and is_timely and not self._draws_in_vain(choice, target):
            return self._explained(self._closing_in(choice, target))
        if self.steps:  # it cannot go to that one, but another may be in reach
            self.no_walk = [*(self.no_walk or []), option]
            return None
        if self.put_off is None:
            self.put_off, self.put_off_score = option, self.score * _LATER
        self.ruled_out = [*(self.ruled_out or []), option]
        return None

    def wait(self) -> Choice | None:
        """Return the choice to wait for the enemy to come, if waiting is allowed."""
        pause = self.policy.pause
        assert pause is not None
        choice = consider_on(self.decision.context, pause, None)
        if not isinstance(choice, Choice):
            return None
        choice.why = "it lets the enemy come"
        return choice

    def _decides_to_hold_back(self) -> bool:
        """Decide, once in a choice, whether to let the enemy come rather than walk to it."""
        if self.has_thought_of_waiting or self.policy.pause is None:
            return False
        self.has_thought_of_waiting = True
        self.holds_back = self.decision.context.lane.is_free() and holding_back.pays(self.decision)
        return self.holds_back

    def _draws_in_vain(self, choice: Choice, target: Combatant) -> bool:
        """Return whether a choice draws a weapon for a target that it would then not walk to."""
        walk = choice.goal.approach
        if not self.steps or walk is None or choice.begins is not choice.goal.draw:
            return False
        return consider_on(self.decision.context, walk, target) == NEEDLESS

    def _closing_in(self, choice: Choice, target: Combatant) -> Choice:
        """Return a quicker way to close with the target, if the ruleset has one, or else the same
        choice.
        """
        closing, context = self.policy.closing, self.decision.context
        if closing is None or choice.begins is None or choice.begins is not choice.goal.approach:
            return choice
        if may_step(context.fight, self.me, closing) and routes.gains_a_step(
            context, closing, target
        ):
            quicker = consider_on(context, closing, target)
            return quicker if isinstance(quicker, Choice) else choice
        return choice

    def _explained(self, choice: Choice) -> Choice:
        """Add to a logged choice how it compared with the next best option, and return it."""
        option, second = self.option, self.runner_up
        if self.decision.fight.journal is not None and option is not None and second is not None:
            times = self.score / self.runner_up_score
            choice.why = f"{option.name} is worth {times:.1f} times {second.name}"
        return choice

    def _is_open(self, option: Option) -> bool:
        """Return whether an option is worth scoring: it has uses, is allowed, and needs no unwise
        draw.
        """
        me, ability, context = self.me, option.ability, self.decision.context
        if ability.gear >= 0 and me.gear_at(ability.gear).left == 0:
            return False
        if self.ruled_out is not None and is_among(option, self.ruled_out):
            return False
        context.order = option.order
        for price in ability.costs:
            if me.sheet.pools[price.pool].refill is None and pools.short_of(context, [price]):
                return False
        if me.marks and marks.forbid_use(me, ability):
            return False
        # The weapon in hand is swinging by itself, which a change of weapon would stop.
        side = context.lane.side
        is_swinging = side is not None and side.is_busy() and me.sheet.automatic is not None
        if not self.decision.must_draw(option):
            return True
        is_armed = not me.held.item.missile
        is_in_melee = ability.missile and is_armed and has_enemy_within(context.fight, me, 1)
        return not is_swinging and not is_in_melee

    def _weigh_attack(self, option: Option) -> None:
        """Score a harmful option against each enemy, as its utility over the time to walk and use
        it.
        """
        decision, enemies = self.decision, self.decision.enemies
        ticks, share = cost.ticks(decision, option), 1.0 if self.policy.has_one_option else -1.0
        current = decision.context.lane.action.target
        if current is not None and decision.is_under_way(option) and current.is_up():
            enemies = [current]  # it is seen through, or else given up for another kind of action
        is_exposed = option.ability.melee and not self.policy.is_melee
        self.has_tried_attacks = True
        routine_reach = option.order.routine_reach
        if routine_reach and not decision.is_under_way(option):
            # One attack of a routine is made alone only if the whole routine can reach nobody.
            if any(gap_between(self.me, enemy) <= routine_reach for enemy in enemies):
                return
        for enemy in enemies:
            steps = (
                cost.steps_by_map(decision, option, enemy) if self._suits(option, enemy) else FAR
            )
            if steps >= FAR or (steps and self.holds_back and option.ability.melee):
                continue
            utility = harm.utility(decision, option, enemy, steps == 0)
            if utility <= 0:
                continue
            if not (self.can_hurt_any if steps else self.can_hurt_from_here):
                self._note_hurt(option, enemy, steps)
            utility *= (
                cost.chance_to_catch(decision, enemy) if steps and option.ability.melee else 1.0
            )
            # What is slow to work out is left until the rest shows that it could matter.
            at_best = utility * (_EXPOSED * STURDIEST if is_exposed else 1.0)
            if not self._may_count(at_best / (ticks + cost.walking(decision, option, steps))):
                continue
            if steps and decision.minds_others:
                steps = cost.steps(decision, option, enemy)
            if steps < FAR:
                utility *= _EXPOSED * decision.sturdiness() if is_exposed and steps > 1 else 1.0
                share = cost.discount(decision, option) if share < 0 else share
                time = ticks + cost.walking(decision, option, steps)
                self._note(option, enemy, utility * share / time, steps)

    def _note_hurt(self, option: Option, enemy: Combatant, steps: int) -> None:
        """Record whether an option can hurt an enemy, as attacks that only hinder would never end a
        fight.
        """
        if option.ability.is_spell() or self.decision.outcome(option, enemy).hurts > 0:
            self.can_hurt_any = True
            self.can_hurt_from_here = self.can_hurt_from_here or steps == 0

    def _weigh_aid(self, option: Option) -> None:
        """Score a helpful option for each friend, as its utility over the time
        to walk and use it.
        """
        decision, me = self.decision, self.me
        friends = [me] if option.ability.reach == 0 else decision.friends()
        if option.ability.heals and option.ability.reach:
            friends += [one for one in decision.fight.ground.fallen if one.side == me.side]
        for friend in friends:
            if (
                self._suits(option, friend)
                and (utility := aid.utility(decision, option, friend)) > 0
            ):
                steps = cost.steps(decision, option, friend)
                if steps < FAR:
                    time = cost.ticks(decision, option) + cost.walking(decision, option, steps)
                    if self._may_count(score := utility / time):
                        self._note(option, friend, score * cost.discount(decision, option), steps)

    def _weigh_own(self, option: Option) -> None:
        """Score an action with no target to reach, such as taking cover or taking aim."""
        decision, me, target, best = self.decision, self.me, self.target, self.option
        if option.order.selector is None:
            share = 1.0 if option.ability.effects else _use_of_cover(decision)
            if share > 0 and (utility := aid.utility(decision, option, me)) > 0:
                utility *= share * cost.discount(decision, option)
                self._note(option, me, utility / cost.ticks(decision, option), 0)
        elif best is not None and best.ability.kind is Kind.ATTACK and target and not self.steps:
            # Aiming is worth the attack that it betters, over the time that both take.
            for given in decision.outcome(option, target).gives:
                if given.on_me and not marks.has(me, given.mark):
                    ticks, time = cost.ticks(decision, best), cost.ticks(decision, option)
                    share = decision.evaluator.dealing(decision.fight.plan, me, given, target)
                    self._note(option, target, self.score * share * ticks / (ticks + time), 0)

    def _may_count(self, score: float) -> bool:
        """Return whether a score is high enough to matter,
        before its slow discount is worked out.
        """
        is_logged = self.decision.fight.journal is not None
        return score * _ALIKE >= (self.runner_up_score if is_logged else self.score)

    def _suits(self, option: Option, other: Combatant) -> bool:
        """Return whether a target passes the test in the tactic's `best` line, if it has one."""
        suits, context = self.policy.suits, self.decision.context
        if suits is None:
            return True
        context.order, context.target = option.order, other
        return suits.value(context) != 0

    def _note(self, option: Option, target: Combatant, score: float, steps: int) -> None:
        """Keep an option and target if they score best so far.

        Of equals, take the nearest, then any.
        """
        if score <= 0 or (steps and self.no_walk is not None and is_among(option, self.no_walk)):
            return
        if score > self.score * _ALIKE:
            if option is not self.option:
                self.runner_up, self.runner_up_score = self.option, self.score
            self.option, self.target, self.score = option, target, score
            self.steps, self.ties = steps, 1
        elif option is not self.option:
            if score > self.runner_up_score:
                self.runner_up, self.runner_up_score = option, score
        elif score * _ALIKE >= self.score and self.target is not None:
            nearer = straight_line(self.me, self.target) - straight_line(self.me, target)
            self.ties = 1 if nearer > 0 else self.ties + int(nearer == 0)
            if nearer > 0 or (nearer == 0 and self.decision.context.random_index(self.ties) == 0):
                self.target, self.steps = target, steps


def _is_tight(decision: DecisionContext) -> bool:
    """Return whether others could bar its way. A few on open ground cost a step or two at most."""
    return decision.fight.terrain.walled or decision.fight.ground.headcount > CROWD


def _use_of_cover(decision: DecisionContext) -> float:
    """Return how much taking cover is worth, as a share of its full effect. It is 0 in a melee."""
    is_engaged = has_enemy_within(decision.fight, decision.me, 1)
    return 0.0 if is_engaged else _SHOT_AT * decision.share_of_shooters()
