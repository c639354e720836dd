"""`do: best` picks the option and target that are worth most for the time that they take."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Final, final

from mypy_extensions import mypyc_attr

from des.engine.choice.consider import NEEDLESS, consider_on, may_step, untimely
from des.engine.plan.formulas import Node
from des.engine.plan.lists import is_among
from des.engine.plan.orders import NOBODY, Choice, CompiledOrder, Policy, SpellInfo
from des.engine.plan.rules import Kind, Moment
from des.engine.plan.tables import Shape
from des.engine.plan.terrain import FAR
from des.engine.rules import marks, pools, saving
from des.engine.space import routes
from des.engine.space.distance import (
    enemies_near,
    gap_between,
    has_enemy_within,
    in_range,
    is_flanked,
    straight_line,
    threats_to,
)
from des.engine.state.combatant import Combatant
from des.engine.state.context import Context
from des.engine.state.fight import CROWD, Fight
from des.engine.state.lane import NO_PLACE
from des.engine.utility import (
    aid,
    aiming,
    cost,
    footing,
    harm,
    holding_back,
    preparing,
    readying,
    reasons,
    restraint,
)
from des.engine.utility.decision import (
    STURDIEST,
    DecisionContext,
    Planning,
    all_enemies,
    nearest_enemies,
)
from des.engine.utility.evaluator import Evaluator
from des.engine.utility.options import Option, link_reused_spells

_LATER: Final = 0.5  # discounts an option that cannot begin just now, but is worth waiting for
_EXPOSED: Final = 0.85  # discounts closing in, for a combatant who could strike from afar
_SHOT_AT: Final = 0.4  # discounts cover, as a shooter has other targets
_CHANGE_OF_MIND: Final = 0.7  # discounts an attack on another enemy than it has just walked to
_FLANKED: Final = 1.25  # scales an attack on a flanked enemy, which its estimate does not see
_NOT_WORKED_OUT: Final = -1.0  # in place of a discount or a time
_NO_OPTIONS: Final[list[Option]] = []
_TIE_MARGIN: Final = 1 + 1e-9  # scores within this factor count as equal


@final
class Best(Policy):
    """The policy that picks the option and target with the most utility for their time."""

    def __init__(
        self,
        evaluator: Evaluator,
        options: list[Option],
        closing: CompiledOrder | None,
        pause: CompiledOrder | None,
        suits: Node | None,
        hold_for_spell: Callable[[Option], CompiledOrder | None],
    ) -> None:
        """Split the options into attacks and the rest.

        `options` come sorted by name, so that the order of a member's lists changes nothing.
        """
        super().__init__("best")
        self.evaluator: Final = evaluator
        self.attacks = [option for option in options if option.ability.harmful]
        self.others: Final = [option for option in options if not option.ability.harmful]
        for option in self.attacks:
            if option.ability.is_spell():
                option.use_spell_info(_SpellInfo(evaluator, option))
        link_reused_spells(options)
        self.closing: Final = closing  # a way to gain a square that is quicker than a move, if any
        self.pause: Final = pause  # a short wait, for letting the enemy come
        self.back_step: CompiledOrder | None = None  # in turns, a move of a square from an enemy
        self.seeks_flanks = False  # flanking pays, and a turn has a free step for it
        self.suits = suits  # the condition that a target must meet, if any
        self.has_one_option = len(options) == 1 and not options[0].ability.uses_asked
        self.preparations: list[Option] = []  # the actions that an attack may need first
        self.hold_for_spell = hold_for_spell  # compiles a shot that is held until its target casts
        self.quickened: Final = [option for option in options if option.ability.is_quickened]
        # it has true spells, and not only powers or potions
        self.is_caster = any(option.ability.is_spoken for option in options)
        # it has no attack from afar
        self.is_melee = all(option.ability.melee for option in self.attacks)
        # the shortest reach of any attack
        self.reach = min([option.ability.reach for option in self.attacks], default=1)

    def decide(self, context: Context) -> Choice | None:
        """Weigh every option against the nearest enemies, and return the best possible choice."""
        fight, me = context.fight, context.me
        if self.is_melee and has_enemy_within(fight, me, self.reach):  # it need look no farther
            enemies = enemies_near(fight, me, fight.plan.longest_reach)
            if restraint.are_all_out_of_fight(fight, enemies):
                enemies = nearest_enemies(fight, me)
        else:
            enemies = nearest_enemies(fight, me)
        has_acted_now = me.acted_at == fight.now or me.moved_at == fight.now
        if fight.rounds.has_turns and has_acted_now:
            return self._finish_turn(context, enemies)
        weighing = _Weighing(self, DecisionContext(context, self.evaluator, enemies))
        weighing.weigh_all()
        if weighing.has_tried_attacks and not weighing.can_hurt_any:
            everyone = all_enemies(fight, me)  # a farther enemy may be one that it can hurt
            if len(everyone) > len(enemies):
                weighing = _Weighing(self, DecisionContext(context, self.evaluator, everyone))
                weighing.weigh_all()
        if self.quickened and fight.rounds.has_turns and not fight.tick.is_declaring:
            opening = self._quickened_opening(context, enemies, weighing)
            if opening is not None:
                return opening
        choice = weighing.first_possible()
        return weighing.wait() if choice is None and weighing.is_waiting() else choice

    def _quickened_opening(
        self, context: Context, enemies: list[Combatant], main: _Weighing
    ) -> Choice | None:
        """Return a quickened spell or power to use before the turn's `main` action, or None.

        One that gives a condition, such as a rage, goes first so that the action gains from it.
        """
        if main.option is not None and main.option.ability.is_quickened:
            if not main.only_marks_enemy():
                return None
            main = _Weighing(self, main.decision)  # to find whom the action will be aimed at
            main.ruled_out = self.quickened
            main.weigh_all()
        if main.option is None:
            return None
        if main.option.ability.harmful and main.target is not None:
            enemies = [main.target]  # a mark on any other would not help this turn's attack
        quick = _Weighing(self, DecisionContext(context, self.evaluator, enemies))
        quick.decision.planning = Planning.QUICKENED
        quick.opens_attack = main.option.ability.harmful and main.lands_this_turn()
        quick.weigh_all()
        if quick.option is None or quick.target is None or quick.steps:
            return None  # there is none that can be used from here
        if not quick.decision.outcome(quick.option, quick.target).gives:
            return None
        if cost.delays(main.decision, quick.option, main.option, main.steps):
            return None
        return quick.carry_out()

    def _finish_turn(self, context: Context, enemies: list[Combatant]) -> Choice | None:
        """Choose for a turn that is part spent: act again, close in for the next one, or stop."""
        this_turn = self._weighed(context, enemies, Planning.THIS_TURN)
        acts_from_here = this_turn.option is not None and not this_turn.steps
        if not acts_from_here and self.pause is not None and self._waits_to_aid(context, enemies):
            return Choice(self.pause, begins=None, target=NOBODY, wait=0)
        choice = this_turn.first_possible()
        if choice is not None or self.pause is None:
            return choice
        fight, me = context.fight, context.me
        if (
            self.quickened
            and me.moved_at != fight.now
            and self._has_action_left(this_turn.decision)
        ):
            choice = self._weighed(context, enemies, Planning.ANY_TURN).first_possible()
            if choice is not None and choice.begins is not None:
                return choice
        has_just_walked = context.lane.move.taken > 0 and me.stepped_at != fight.now
        if not has_just_walked and not _is_engaged(fight, me):  # an enemy could get a free attack
            choice = self._weighed(context, enemies, Planning.NEXT_TURN).walk_to_best()
        return choice or Choice(self.pause, begins=None, target=NOBODY, wait=0)

    def _has_action_left(self, decision: DecisionContext) -> bool:
        """Return whether the turn could still pay for the usual attack, as after a quick spell."""
        attack = self.evaluator.usual_attack(decision.me)
        return attack is not None and cost.fits_this_turn(decision, attack)

    def _waits_to_aid(self, context: Context, enemies: list[Combatant]) -> bool:
        """Return whether it has just walked up to a friend, and helping next turn is still best."""
        me = context.me
        friend = context.lane.action.target
        if friend is None or friend is me or friend.side != me.side:
            return False
        if me.acted_at == context.fight.now:
            return False
        best = self._weighed(context, enemies, Planning.ANY_TURN)
        return best.option is not None and best.target is friend and not best.steps

    def _weighed(self, context: Context, enemies: list[Combatant], planning: Planning) -> _Weighing:
        """Return the options, scored for this kind of planning."""
        decision = DecisionContext(context, self.evaluator, enemies)
        decision.planning = planning
        weighing = _Weighing(self, decision)
        weighing.weigh_all()
        return weighing


@final
class _SpellInfo(SpellInfo):
    """This tells a landing spell whom it can affect, for switching target or laying an area."""

    def __init__(self, evaluator: Evaluator, option: Option) -> None:
        self.evaluator: Final = evaluator
        self.option: Final = option

    def affects(self, fight: Fight, caster: Combatant, other: Combatant) -> bool:
        """Return whether the spell could do anything to this combatant."""
        outcome = self.evaluator.outcome(fight.plan, self.option, caster, other, 1)
        return outcome.damage_chance > 0 or outcome.breaks > 0 or not outcome.is_plain


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Weighing:
    """A weighing scores the options for one choice, and again if the best is impossible."""

    def __init__(self, policy: Best, decision: DecisionContext) -> None:
        """Start with nothing scored and nothing ruled out."""
        self.policy: Final = policy
        self.decision: Final = decision
        self.me: Final = decision.me
        self.ruled_out: list[Option] | None = None  # options that turned out to be impossible now
        self.no_walk: list[Option] | None = None  # options that count only on a target in reach
        self.postponed: Option | None = None  # the best option that was ruled out, to wait for
        self.postponed_score = 0.0
        self.has_thought_of_waiting = False
        self.holds_back = False  # it has decided to let the enemy come
        self.strikes_if_it_can = False  # though it holds back, it goes for one whom it can hit now
        self.shuns_risks = False  # it can attack from here, and so takes no risky walk
        self.spares_enemy = False  # it has passed over an enemy whom it could have gone to
        self.opens_attack = False  # it is weighing what to do before an attack in this turn
        self.has_tried_attacks = False
        self.can_hurt_any = False  # some attack can hurt one of the enemies weighed
        self.can_hurt_from_here = False  # and can do so without a walk
        # Of the harmful option that is being scored. The last two are worked out on first use.
        self.own_ticks = 0.0  # the time to use it, without any walk
        self.time_in_reach = _NOT_WORKED_OUT  # what it counts as taking on an enemy in reach
        self.discount = _NOT_WORKED_OUT
        # The best so far.
        self.option: Option | None = None
        self.target: Combatant | None = None
        self.score = 0.0
        self.steps = 0  # to have the target in reach
        self.ties = 0  # how many targets tie for best
        self.runner_up: Option | None = None  # the next best option, for the log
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
                if option.ability.uses_asked and not self.decision.fight.rounds.has_turns:
                    self._weigh_longer_forms(option)
        for option in self.policy.others:
            if not self._is_open(option):
                continue
            if option.ability.aimed:
                self._weigh_aid(option)
            else:
                self._weigh_untargeted(option)

    def only_marks_enemy(self) -> bool:
        """Return whether the best option does no damage, but helps its user against one enemy."""
        if self.option is None or self.target is None:
            return False
        outcome = self.decision.outcome(self.option, self.target)
        for given in outcome.gives:
            if given.on_me and given.mark.on_target:
                return outcome.damage_chance <= 0
        return False

    def first_possible(self) -> Choice | None:
        """Return the choice for the best of the scored options that can be carried out, if any."""
        while self.score > 0:
            choice = self.carry_out()
            if choice is not None:
                return choice
            self.weigh_all()  # again, knowing what stopped the last best
        return None

    def walk_to_best(self) -> Choice | None:
        """Return the choice to walk toward the best option's target, if it is out of reach."""
        if self.option is None or not self.steps or self._decides_to_hold_back():
            return None
        walk = self._order_for(self.option).approach
        if walk is None:
            return None
        ability = self.option.ability
        if ability.melee and self.decision.is_frail_caster():
            return None  # it goes to the front only once it has nothing else to do in a whole turn
        assert self.target is not None
        if footing.crosses_hazard(self.decision.fight, self.me, self.target, self.steps):
            return None
        if ability.is_spell() and self.can_hurt_from_here:
            return None  # nor does a caster give up its distance for a spell of short range
        if self.can_hurt_from_here and self.me.held.item.missile:
            if cost.fits_a_fresh_turn(self.decision, self.option, self.steps):
                return None  # a shooter keeps its distance, as it can still close in next turn
        choice = consider_on(self.decision.context, walk, self.target)
        walking = self._stopping_short(choice) if isinstance(choice, Choice) else None
        return None if walking is None else self._explained(walking)

    def carry_out(self) -> Choice | None:
        """Return the choice for the best option, or None if the options must be weighed again.

        Before returning None it records what it has learned, such as that the option is ruled out.
        """
        option = self.option
        target = self.target
        assert option is not None
        assert target is not None
        if self.steps:  # before setting out, check that the walk is still the best thing to do
            if option.ability.melee and self._decides_to_hold_back():
                return None
            if self._finds_walk_longer(option, target) or self._finds_walk_risky(option, target):
                return None
            if self.postponed is not None and self.score < self.postponed_score:
                # It waits for the better option, which keeps a caster out of the front.
                return Choice(self.postponed.order, begins=None, target=NOBODY, wait=0)
        choice = self._choice_for(option, target)
        if choice is None:
            self._rule_out(option)
            return None
        if self.decision.fight.rounds.has_turns:
            choice = self._with_footwork(option, target, choice)
        choice = self._explained(self._closing_in(choice, target))
        if target.sheet.has_spells and option.ability.missile:
            return self._readied(choice, option, target)
        return choice

    def _with_footwork(self, option: Option, target: Combatant, choice: Choice) -> Choice:
        """Return a choice for a turn, with a step back before a shot or a walk that stops short."""
        decision = self.decision
        back_step = self.policy.back_step
        if self.steps:
            is_walk = choice.begins is not None and choice.begins is choice.goal.approach
            if is_walk and option.ability.reach == 0:  # it stops once its area covers the friend
                return Choice(choice.goal, option.shortened(self.steps), choice.target, wait=0)
            if is_walk and option.ability.harmful and not self.lands_this_turn():
                return self._stopping_short(choice) or choice
            if is_walk and option.ability.shape is not Shape.BURST:
                # Left to itself, the walk would go on until even a diagonal were short enough.
                return Choice(choice.goal, option.shortened(self.steps), choice.target, wait=0)
        elif option.is_shot and back_step is not None and choice.begins is choice.goal:
            has_range_to_spare = gap_between(self.me, target) < option.ability.reach
            foe = footing.foe_to_back_away_from(decision) if has_range_to_spare else None
            if foe is not None and cost.lands_this_turn(decision, option, squares=1):
                step = consider_on(decision.context, back_step, foe)
                return step if isinstance(step, Choice) else choice
        return choice

    def lands_this_turn(self) -> bool:
        """Return whether the present turn has room for the best option and the walk before it."""
        assert self.option is not None
        return cost.lands_this_turn(self.decision, self.option, self.steps)

    def _stopping_short(self, choice: Choice) -> Choice | None:
        """Return a choice to walk no nearer than is safe with no attack, or None if it is there."""
        walk = choice.begins
        room = footing.room_to_advance(self.decision, self.decision.fight.combatants[choice.target])
        if walk is None or walk.ability.kind is not Kind.MOVE or room >= self.steps:
            return choice
        if room <= 0:
            return None
        assert self.option is not None
        return Choice(choice.goal, self.option.shortened(room), choice.target, wait=0)

    def _finds_walk_longer(self, option: Option, target: Combatant) -> bool:
        """Start measuring walks round other combatants, and return whether this one grows.

        That search is slow, so it is made only for a combatant who might rather shoot or cast.
        """
        decision = self.decision
        if decision.minds_others or self.policy.is_melee or not _may_be_blocked(decision):
            return False
        decision.minds_others = True
        return cost.steps(decision, option, target) > self.steps + 1  # one more step is no matter

    def _finds_walk_risky(self, option: Option, target: Combatant) -> bool:
        """Return whether a walk in a turn is a needless risk and, if so, bar all such walks."""
        if not (self.can_hurt_from_here and self.decision.fight.rounds.has_turns):
            return False
        if self.shuns_risks or not option.ability.harmful:
            return False
        self.shuns_risks = restraint.is_risky_walk(self.decision, option, target, self.steps)
        return self.shuns_risks

    def _choice_for(self, option: Option, target: Combatant) -> Choice | None:
        """Return the choice to use an option on a target, or None if that cannot be done now."""
        decision = self.decision
        context = decision.context
        order = self._order_for(option)
        if self.policy.seeks_flanks and self.steps <= 1 and option.ability.melee:
            order = self._flanking(option, order, target)
        choice = consider_on(context, order, None if order.selector is None else target)
        if not isinstance(choice, Choice):
            return self._choice_to_prepare(option, target)
        if not decision.is_under_way(option) and untimely(decision.fight, context.lane, order):
            return None
        return None if self._draws_in_vain(choice, target) else choice

    def _choice_to_prepare(self, option: Option, target: Combatant) -> Choice | None:
        """Return the choice for an action that has to come before an option, if there is one."""
        context = self.decision.context
        steps = self._steps_before(option)
        if not steps or not context.lane.is_free():
            return None
        order = steps[0].order
        choice = consider_on(context, order, None if order.selector is None else target)
        return choice if isinstance(choice, Choice) else None

    def _steps_before(self, option: Option) -> list[Option]:
        """Return the actions that have to be taken before an option can be, if there are any."""
        ability = option.ability
        has_conditions = ability.needs is not None or ability.can_use is not None or ability.costs
        if not (self.policy.preparations and ability.harmful and has_conditions):
            return _NO_OPTIONS
        return preparing.steps_before(self.decision, option, self.policy.preparations)

    def _readied(self, choice: Choice, option: Option, caster: Combatant) -> Choice:
        """Return a choice to put a shot off until its target casts, if that pays, or `choice`."""
        decision = self.decision
        context = decision.context
        begins_now = choice.begins is choice.goal and choice.goal.ability is option.ability
        if decision.fight.rounds.is_divided() or not (begins_now and context.lane.is_free()):
            return choice
        wait = readying.ticks_to_hold(decision, option, caster)
        if not wait:
            return choice
        held = self.policy.hold_for_spell(option)
        if held is None:  # the ruleset has no phase to hold it in, so it is begun later
            return Choice(choice.goal, begins=None, target=NOBODY, wait=wait)
        held = replace(held, reason=choice.goal.reason, ticks=option.order.ticks, hold_for=2 * wait)
        readied = consider_on(context, held.pinned_to(caster.index), caster)
        if not isinstance(readied, Choice):
            return choice
        readied.why = "it holds the shot for a spell"
        return readied

    def _flanking(self, option: Option, order: CompiledOrder, target: Combatant) -> CompiledOrder:
        """Return an attack's order with a free step into a flank, or else `order` itself."""
        fight = self.decision.fight
        if not may_step(fight, self.me, order):
            return order
        place = footing.flanking_place(fight, self.me, target, option.ability.reach)
        return order if place == NO_PLACE else option.stepping_to(place)

    def _order_for(self, option: Option) -> CompiledOrder:
        """Return the form of the best option's order that suits where the combatant stands."""
        me = self.me
        if not self.steps:
            step_would_end_mark = bool(me.marks) and marks.has_one_ended_by(me, Moment.MOVES)
            return option.standing if step_would_end_mark else option.order
        if option.ability.moves and self.decision.fight.rounds.has_turns:
            return option.past_others()  # a charge in a turn is at the one whom it names
        if option.ability.harmful and restraint.is_any_out_of_fight(
            self.decision.fight, self.decision.enemies
        ):
            return option.past_others()  # or it would stop beside a sleeper
        if option.ability.harmful and not self.can_hurt_from_here:
            if has_enemy_within(self.decision.fight, me, me.reach()):
                return option.past_others()  # or it would stop at an enemy that it cannot hurt
        return option.order

    def _rule_out(self, option: Option) -> None:
        """Record that the best option cannot be done now, so that the next weighing omits it."""
        if self.steps:  # it cannot walk to that target, but another may be in reach
            self.no_walk = [*(self.no_walk or []), option]
            return
        if self.postponed is None:  # the first to be ruled out is the best, so it may be waited for
            self.postponed = option
            self.postponed_score = self.score * _LATER
        self.ruled_out = [*(self.ruled_out or []), option]

    def is_waiting(self) -> bool:
        """Return whether it chose to do nothing, so that later lines are not to walk it off."""
        if self.holds_back or self.policy.pause is None:
            return self.holds_back
        is_pacified = self.decision.fight.rounds.has_turns and marks.forbid(self.me, Kind.ATTACK)
        return self.spares_enemy or is_pacified

    def wait(self) -> Choice | None:
        """Return the choice to wait for the enemy to come, if waiting is allowed."""
        pause = self.policy.pause
        assert pause is not None
        choice = consider_on(self.decision.context, pause, target=None)
        if not isinstance(choice, Choice):
            return None
        choice.why = "it lets the enemy come" if self.holds_back else "it leaves the enemy alone"
        return choice

    def _decides_to_hold_back(self) -> bool:
        """Decide, once in a choice, whether to let the enemy come rather than walk to it."""
        if self.has_thought_of_waiting or self.policy.pause is None:
            return False
        self.has_thought_of_waiting = True
        decision = self.decision
        if decision.context.lane.is_free():
            if _keeps_out(decision, self.policy.is_caster):
                self.holds_back = True
            else:
                would_arrive_idle = decision.fight.rounds.has_turns and not self.lands_this_turn()
                self.holds_back = holding_back.pays(decision, would_arrive_idle)
                self.strikes_if_it_can = would_arrive_idle
        return self.holds_back

    def _draws_in_vain(self, choice: Choice, target: Combatant) -> bool:
        """Return whether a choice draws a weapon for a target that it would then not walk to."""
        walk = choice.goal.approach
        if not self.steps or walk is None or choice.begins is not choice.goal.draw:
            return False
        return consider_on(self.decision.context, walk, target) == NEEDLESS

    def _closing_in(self, choice: Choice, target: Combatant) -> Choice:
        """Return a choice that closes with the target more quickly, or else `choice` itself."""
        closing = self.policy.closing
        context = self.decision.context
        if closing is None or choice.begins is None or choice.begins is not choice.goal.approach:
            return choice
        if not may_step(context.fight, self.me, closing):
            return choice
        if not routes.gains_a_step(context, closing, target):
            return choice
        quicker = consider_on(context, closing, target)
        return quicker if isinstance(quicker, Choice) else choice

    def _explained(self, choice: Choice) -> Choice:
        """Add to a logged choice how it compared with the next best option, and return it."""
        option = self.option
        second = self.runner_up
        if self.decision.fight.journal is not None and option is not None and second is not None:
            times = self.score / self.runner_up_score
            choice.why = f"{option.name} is worth {times:.1f} times {second.name}"
        return reasons.add_why_target(choice, self.decision, option, self.target, self.steps)

    def _is_open(self, option: Option) -> bool:
        """Return whether to score an option: it has uses, is allowed, and needs no unwise draw."""
        me = self.me
        ability = option.ability
        context = self.decision.context
        uses_gear = ability.gear >= 0
        if uses_gear and me.gear_at(ability.gear).left == 0:
            return False
        if self.ruled_out is not None and is_among(option, self.ruled_out):
            return False
        context.order = option.order
        for price in ability.costs:  # a pool that refills may be worth waiting for
            if me.sheet.pools[price.pool].refill is None and pools.short_of(context, [price]):
                if not self._steps_before(option):
                    return False
        if context.fight.day is not None:
            if saving.holds_back(context.fight, me, ability.gear, ability.costs):
                return False
        if me.marks and marks.forbid_use(me, ability):
            return False
        for mark in option.reuse_marks:
            if marks.has(me, mark):
                return False
        if option.is_exclusive and marks.is_sustaining(context.fight, me):
            return False  # it would end the spell that is being kept up
        if context.fight.rounds.has_turns and not self._suits_turn(option):
            return False
        return not (self.decision.must_draw(option) and self._is_unwise_to_draw(option))

    def _is_unwise_to_draw(self, option: Option) -> bool:
        """Return whether a change of weapon would stop automatic swings, or be a bow in a melee."""
        me = self.me
        side_lane = self.decision.context.lane.side
        if side_lane is not None and side_lane.is_busy() and me.sheet.automatic is not None:
            return True
        fight = self.decision.fight
        swaps_melee_for_missile = option.ability.missile and not me.held.item.missile
        reach = max(1, me.reach()) if fight.rounds.has_turns else 1
        return swaps_melee_for_missile and has_enemy_within(fight, me, reach)

    def _suits_turn(self, option: Option) -> bool:
        """Return whether an option can be paid for, and is among those that are being planned."""
        decision = self.decision
        if pools.short_of(decision.context, option.ability.costs):
            return False
        if option.ability.is_declared and not decision.fight.tick.is_declaring:
            if cost.fits_this_turn(decision, option):
                return False  # it is too late to declare it, and to wait would waste the turn
        if decision.planning is Planning.QUICKENED and not option.ability.is_quickened:
            return False
        if decision.is_for_this_turn() and not cost.fits_this_turn(decision, option):
            return False
        if decision.planning is Planning.NEXT_TURN and not option.ability.harmful:
            return False  # only an attack is worth walking toward
        return not (option.is_limited(self.me) and restraint.saves_spell(decision, option))

    def _weigh_attack(self, option: Option) -> None:
        """Score a harmful option on each enemy, and keep the best."""
        decision = self.decision
        self.has_tried_attacks = True
        self.own_ticks = cost.ticks(decision, option)
        if self.policy.preparations:
            for step in self._steps_before(option):
                self.own_ticks += cost.ticks(decision, step)
        self.time_in_reach = _NOT_WORKED_OUT
        # A discount only ranks one option against another, so a lone option needs none.
        self.discount = 1.0 if self.policy.has_one_option else _NOT_WORKED_OUT
        has_area = option.ability.area >= 0
        area_values = harm.AreaValues(decision, option) if has_area else None
        stays = False  # an area that spreads from its caster is used from here if it can be
        if area_values is not None and option.ability.shape is Shape.EMANATION:
            stays = decision.fight.rounds.has_turns and area_values.has_one_in_range()
        for enemy in self._enemies_for(option):
            steps = self._steps_to_attack(option, enemy)
            if steps >= FAR or (steps and stays):
                continue
            if not steps and self.time_in_reach == _NOT_WORKED_OUT:
                self.time_in_reach = cost.time_for(decision, option, self.own_ticks, squares=0)
            utility = self._attack_utility(option, enemy, steps, area_values)
            if utility > 0:
                self._note_hurt(option, enemy, steps)
                self._score_attack(option, enemy, utility, steps)
            elif option.ability.melee and decision.fight.rounds.has_turns:
                self.spares_enemy = True  # there is no point in walking up to it

    def _weigh_longer_forms(self, option: Option) -> None:
        """Score an attack at each length of aim that may be better than the shortest."""
        for form in aiming.longer_attacks(self.decision, option):
            if self._is_open(form):
                self._weigh_attack(form)

    def _attack_utility(
        self, option: Option, enemy: Combatant, steps: int, area_values: harm.AreaValues | None
    ) -> float:
        """Return the strength that an option would take, if aimed at an enemy `steps` away.

        An area that could not be the best is not aimed at all, and is worth 0.
        """
        if area_values is None or steps:  # whom an area would catch after a walk is not known
            return harm.utility(self.decision, option, enemy, is_in_reach=steps == 0)
        if not self._is_worth_aiming(option, enemy, area_values):
            return 0.0
        return harm.area_utility(self.decision, option, enemy, area_values)

    def _score_attack(self, option: Option, enemy: Combatant, utility: float, steps: int) -> None:
        """Score an attack as its utility over the time to walk and use it, and keep it if best."""
        decision = self.decision
        time = self.time_in_reach
        if steps:
            if option.ability.melee:
                utility *= cost.chance_to_catch(decision, enemy)
            time = cost.time_for(decision, option, self.own_ticks, steps)
        elif self.policy.seeks_flanks and option.ability.melee:
            if is_flanked(decision.fight, enemy, self.me):
                utility *= _FLANKED
        # The rest is slow to work out, so stop here if even the highest score would not count.
        gives_up_range = option.ability.melee and not self.policy.is_melee
        most_utility = utility * (_EXPOSED * STURDIEST if gives_up_range else 1.0)
        if not self._may_count(most_utility / time):
            return
        if steps and decision.minds_others:
            steps = cost.steps(decision, option, enemy)
            if steps >= FAR:
                return  # others have blocked every way
            time = cost.time_for(decision, option, self.own_ticks, steps)
        if steps and decision.fight.rounds.has_turns:
            if self._is_barred(option, enemy, steps):
                return
            utility *= cost.walk_discount(decision, option, enemy, steps)
        if decision.fight.rounds.has_turns:
            if option.ability.missile and not self.holds_back:
                utility *= cost.share_for_hanging_back(decision, option)
            if (
                self.me.moved_at == decision.fight.now
                and enemy is not decision.context.lane.action.target
            ):
                utility *= _CHANGE_OF_MIND
        if gives_up_range and steps > 1:
            utility *= _EXPOSED * decision.sturdiness()
        if self.discount == _NOT_WORKED_OUT:
            self.discount = cost.discount(decision, option)
        self._keep_if_best(option, enemy, utility * self.discount / time, steps)

    def _is_barred(self, option: Option, enemy: Combatant, steps: int) -> bool:
        """Return whether a walk in a turn is rash, ends at a nearer enemy, or is a bad charge."""
        decision = self.decision
        ability = option.ability
        if decision.fight.zones and restraint.waits_outside(decision, enemy, steps):
            self.spares_enemy = True
            return True
        if self.shuns_risks and restraint.is_risky_walk(decision, option, enemy, steps):
            return True
        if not ability.moves:
            is_open_ground = not _may_be_blocked(decision)
            return (
                is_open_ground and steps > 1 and footing.is_screened(decision, option, enemy, steps)
            )
        if self._meets_needs(option, enemy):
            return False
        return cost.lands_this_turn(decision, option, steps)  # from farther off, it is a walk

    def _meets_needs(self, option: Option, target: Combatant) -> bool:
        """Return whether the `needs` of an option with no gear, or of a charge, hold from here."""
        ability = option.ability
        if ability.needs is None or (ability.gear >= 0 and not ability.moves):
            return True
        context = self.decision.context
        context.order = option.order
        context.target = target
        return ability.needs.value(context) != 0

    def _enemies_for(self, option: Option) -> list[Combatant]:
        """Return the enemies on whom a harmful option is to be scored."""
        decision = self.decision
        if decision.is_under_way(option):
            # It is seen through on its target, or else given up for another kind of action.
            target = decision.context.lane.action.target
            return [target] if target is not None and target.is_up() else decision.enemies
        routine_reach = option.order.routine_reach
        if routine_reach:
            # One attack of a routine is made alone only if the whole routine can reach nobody.
            for enemy in decision.enemies:
                if gap_between(self.me, enemy) <= routine_reach:
                    return []
        return decision.enemies

    def _steps_to_attack(self, option: Option, enemy: Combatant) -> int:
        """Return the steps that it takes to use an option on an enemy, or FAR to rule that out."""
        decision = self.decision
        if not self._suits(option, enemy) or self.me.must_spare(enemy):
            return FAR
        steps = cost.steps_by_map(decision, option, enemy)
        if enemy.marks and marks.is_out_of_fight(self.decision.fight, enemy):
            is_left_alone = restraint.leaves_alone(decision, option, enemy, steps)
            if is_left_alone or (steps and self._is_long_chase(option, enemy, steps)):
                self.spares_enemy = True
                return FAR
        if steps and self.holds_back and option.ability.melee:
            if not self.strikes_if_it_can or not cost.lands_this_turn(decision, option, steps):
                return FAR  # it has decided to let the enemy come
        if not steps and option.ability.moves and decision.fight.rounds.has_turns:
            return FAR  # there is no room to charge
        return steps

    def _is_long_chase(self, option: Option, enemy: Combatant, steps: int) -> bool:
        """Return whether an enemy is fleeing, in turns, and is too far off to attack in this."""
        fight = self.decision.fight
        if not fight.rounds.has_turns or not marks.must_flee(enemy) or restraint.is_stalled(fight):
            return False
        return not cost.lands_this_turn(self.decision, option, steps)

    def _is_worth_aiming(self, option: Option, enemy: Combatant, values: harm.AreaValues) -> bool:
        """Return whether an area round an enemy might score best, as aiming one is slow."""
        most_utility = harm.most_area_utility(self.decision, option, enemy, values)
        if most_utility <= 0:
            return False
        if not self.can_hurt_from_here:
            return True  # `can_hurt_from_here` has yet to be settled, which takes aiming
        if self.discount != _NOT_WORKED_OUT:
            most_utility *= self.discount
        highest_score = most_utility / self.time_in_reach
        can_only_tie = option is self.option and highest_score <= self.score * _TIE_MARGIN
        if can_only_tie and self.target is not None:  # and a tie goes to the nearer target
            return straight_line(self.me, enemy) <= straight_line(self.me, self.target)
        return self._may_count(highest_score)

    def _note_hurt(self, option: Option, enemy: Combatant, steps: int) -> None:
        """Record whether an option can hurt an enemy, as merely hindering never ends a fight."""
        is_known_already = self.can_hurt_any if steps else self.can_hurt_from_here
        if is_known_already or (enemy.marks and marks.is_out_of_fight(self.decision.fight, enemy)):
            return
        if option.ability.is_spell() or self.decision.outcome(option, enemy).damage_chance > 0:
            self.can_hurt_any = True
            self.can_hurt_from_here = self.can_hurt_from_here or steps == 0

    def _weigh_aid(self, option: Option) -> None:
        """Score a helpful option for each friend: its utility over the time to walk and use it."""
        decision = self.decision
        me = self.me
        is_self_only = option.ability.reach == 0
        if is_self_only and option.ability.is_quickened and self._is_too_soon_for(option):
            return
        friends = [me] if is_self_only else decision.friends()
        if option.ability.heals and not is_self_only:
            fallen = decision.fight.ground.fallen
            friends = friends + [other for other in fallen if other.side == me.side]
        # An area may cover the same friend from several aims, so each one's gain is cached.
        gains: dict[int, float] | None = {} if option.ability.area >= 0 else None
        for friend in friends:
            if not self._suits(option, friend):
                continue
            utility = aid.utility(decision, option, friend, gains)
            steps = cost.steps(decision, option, friend) if utility > 0 else FAR
            if steps < FAR and (not steps or self._meets_needs(option, friend)):
                time = cost.time_for(decision, option, cost.ticks(decision, option), steps)
                score = utility / time
                if self._may_count(score):
                    score *= cost.discount(decision, option)
                    if steps and decision.fight.rounds.has_turns:
                        score *= cost.walk_discount(decision, option, friend, steps)
                    self._keep_if_best(option, friend, score, steps)
        if is_self_only and gains is not None and decision.fight.rounds.has_turns:
            if option.ability.heals and self._suits(option, me):
                self._weigh_carrying_to_fallen(option, gains)

    def _is_too_soon_for(self, option: Option) -> bool:
        """Return whether to keep a quickened condition for a turn with an attack or a melee."""
        decision = self.decision
        ability = option.ability
        if not decision.fight.rounds.has_turns or ability.heals or ability.area >= 0:
            return False
        return not self.opens_attack and not threats_to(decision.fight, self.me)

    def _weigh_carrying_to_fallen(self, option: Option, gains: dict[int, float]) -> None:
        """Score walking until a healing burst round the combatant covers a fallen friend too."""
        decision = self.decision
        for friend in decision.fight.ground.fallen:
            steps = aid.steps_to_cover(decision.me, option, friend)
            if steps and friend.side == self.me.side:
                time = cost.time_for(decision, option, cost.ticks(decision, option), steps)
                score = aid.utility(decision, option, friend, gains) / time
                score *= cost.discount(decision, option)
                score *= cost.walk_discount(decision, option, friend, steps)
                self._keep_if_best(option, friend, score, steps)

    def _weigh_untargeted(self, option: Option) -> None:
        """Score an action with no target to reach, such as taking cover or taking aim."""
        if option.order.selector is None:
            self._weigh_self_help(option)
        self._weigh_aiming(option)

    def _weigh_self_help(self, option: Option) -> None:
        """Score an action that helps only the combatant who takes it."""
        decision = self.decision
        # An action with no effects helps only while it lasts, and is taken to be cover.
        share = 1.0 if option.ability.effects else self._use_of_cover(option)
        utility = aid.utility(decision, option, self.me, gain_cache=None) if share > 0 else 0.0
        if utility > 0:
            utility *= share * cost.discount(decision, option)
            self._keep_if_best(option, self.me, utility / cost.ticks(decision, option), steps=0)

    def _use_of_cover(self, option: Option) -> float:
        """Return how much taking cover is worth, as a share of its full effect.

        It is 0 in a melee. In turns, it is also 0 for one who is on the move, or if it would put
        off the best option so far; but one with nobody to attack defends wherever it is.
        """
        decision = self.decision
        if self.option is None and self.spares_enemy and decision.planning is Planning.ANY_TURN:
            if decision.fight.rounds.has_turns and not decision.is_nearly_won():
                return _SHOT_AT  # it has nothing better to do
        if has_enemy_within(decision.fight, self.me, reach=1):
            return 0.0
        share = _SHOT_AT * decision.share_of_shooters()
        if not decision.fight.rounds.has_turns:
            return share
        if not decision.fight.terrain.is_drawn:
            share = 0.0  # at a table, there is no cover unless the map shows some
        if self.option is not None:
            is_in_the_way = self.steps > 0 or (
                share > 0 and cost.delays(decision, option, self.option, squares=0)
            )
            return 0.0 if is_in_the_way else share
        if self.holds_back:
            return 0.0 if decision.is_nearly_won() else _SHOT_AT
        return 0.0 if self.me.moved_at == decision.fight.now else share

    def _weigh_aiming(self, option: Option) -> None:
        """Score taking aim as the attack that it improves, over the time that both take.

        The attacks must have been scored already. Only the best counts, and only with no walk.
        """
        decision = self.decision
        attack = self.option
        target = self.target
        if attack is None or attack.ability.kind is not Kind.ATTACK or target is None or self.steps:
            return
        form, gain = aiming.gain_from_aiming(decision, option, attack, target)
        if form is option or self._is_open(form):
            self._keep_if_best(form, target, self.score * gain, steps=0)

    def _may_count(self, score: float) -> bool:
        """Return whether an undiscounted score could be the best or, if logging, the runner-up."""
        is_logged = self.decision.fight.journal is not None
        return score * _TIE_MARGIN >= (self.runner_up_score if is_logged else self.score)

    def _suits(self, option: Option, other: Combatant) -> bool:
        """Return whether the game, and any test in the tactic's `best` line, allow a target."""
        suits = self.policy.suits
        can_use = option.ability.can_use
        if suits is None and can_use is None:
            return True
        context = self.decision.context
        context.order = option.order
        context.target = other
        if can_use is not None and not can_use.value(context):
            return False
        return suits is None or suits.value(context) != 0

    def _keep_if_best(self, option: Option, target: Combatant, score: float, steps: int) -> None:
        """Keep an option and target if they score best so far, or as the runner-up.

        Of targets that tie, take the nearest, and then pick at random.
        """
        if score <= 0:
            return
        if steps and self.no_walk is not None and is_among(option, self.no_walk):
            return  # walking to use this option has been tried, and failed
        if score > self.score * _TIE_MARGIN:  # a new best
            if option is not self.option:
                self.runner_up = self.option
                self.runner_up_score = self.score
            self.option = option
            self.target = target
            self.score = score
            self.steps = steps
            self.ties = 1
        elif option is not self.option:  # another option, and no better
            if score > self.runner_up_score:
                self.runner_up = option
                self.runner_up_score = score
        elif score * _TIE_MARGIN >= self.score and self.target is not None:  # a tied target
            self._break_tie(self.target, target, steps)

    def _break_tie(self, kept: Combatant, rival: Combatant, steps: int) -> None:
        """Replace `kept` with a tied `rival` that is nearer, or at random if as near."""
        nearer_by = straight_line(self.me, kept) - straight_line(self.me, rival)
        if nearer_by < 0:
            return
        self.ties = 1 if nearer_by > 0 else self.ties + 1
        # Taking the nth of the ties with a chance of 1 in n makes all equally likely.
        if nearer_by > 0 or self.decision.context.random_index(self.ties) == 0:
            self.target = rival
            self.steps = steps


def _keeps_out(decision: DecisionContext, is_caster: bool) -> bool:
    """Return whether a frail caster shuns a melee, as it keeps up a spell or fights in turns."""
    fight, me = decision.fight, decision.me
    if bool(me.marks) and marks.is_sustaining(fight, me):
        return decision.is_frail_caster()
    if not (is_caster and fight.rounds.has_turns) or restraint.is_stalled(fight):
        return False
    return decision.is_frail_caster()


def _is_engaged(fight: Fight, me: Combatant) -> bool:
    """Return whether `me` and an enemy who is still in the fight are within either's reach."""
    for enemy in enemies_near(fight, me, fight.plan.longest_reach):
        if in_range(fight, me, enemy, max(1, me.reach(), enemy.reach())):
            if not (enemy.marks and marks.is_out_of_fight(fight, enemy)):
                return True
    return False


def _may_be_blocked(decision: DecisionContext) -> bool:
    """Return whether others could bar the way, which takes walls or a crowd."""
    return decision.fight.terrain.has_obstacles or decision.fight.ground.headcount > CROWD
