# Ordinary rounds. As it stands this is the turn of d20; each other game changes it, `under: rounds`.
# An action takes no time. It is paid for from pools that are filled for each turn, and a turn has
# two strides of movement, of which an action takes one. So whoever only moves goes twice as far.
name: rounds
about: The game's own initiative and turns, to compare a timeline with.
extends: d20
tick: 0.001s                      # short enough to give each combatant a tick of its own
round: 6000
words: {time: turns}

turns:
  rolled: once
  order:
    - {high: initiative_roll, label: initiative}
    - high: dex_bonus
    - lot

terms:
  # Moving, in feet.
  paced_speed: {by: pace, 1: 2 * speed, -1: speed / 2, otherwise: speed}
  stride: max(5, 5 * floor(paced_speed / 5))
  strides: 2
  action_movement: stride
  stand_movement: 5 * ceil(stride / 10)

  # Attacks. With 3/2 a round it strikes once and then twice; with 1/2, once and then not at all.
  routines: floor(attacks + beat / 2) if attacks >= 1 else 1 - beat
  blows: {by: pace, 1: routines * routine + 1, -1: 1, otherwise: routines * routine}

  long_casting: casting_time if casting_time >= ruleset.round else 0

# The table shows what is left of each pool that has an `about`.
pools:
  actions_left: {most: 1, per_turn: true, about: action}
  quick_actions_left: {most: 1, per_turn: true, about: quick action}
  draws_left: {most: 1, per_turn: true}
  movement: {most: strides * stride, per_turn: true, about: ft of movement (half goes with the action)}

marks:
  defending: {ends_on: action}

breaks:
  lose-spell:
    save: save_roll + con_bonus
    against: max(10, damage // 2)
    spends: true

actions:
  attack:
    does: attack
    phases:
      ready: {until: trigger}
      attack:
        costs: &action {actions_left: 1, movement: action_movement}
        lands: blows >= 1
      next-attack: {repeat: blows - 1, lands: 1}

  spell:
    does: cast
    phases:
      ready: {until: trigger}
      cast: {ticks: long_casting, costs: *action, on_hit: lose-spell}

  quick-spell:
    does: cast
    for: quickened
    phases:
      cast: {costs: {quick_actions_left: 1}}

  item: {does: use, phases: {use: {costs: *action}}}
  scroll: {like: spell, does: use, for: kind == 'scroll'}

  move:
    does: move
    gaits: {run: speed}
    phases:
      step: {step: 0, most_steps: strides * stride / 5, costs: {movement: 5}}

  draw: {does: draw, phases: {unsheathe: {costs: {draws_left: 1}}}}
  stand: {does: stand, phases: {stand: {costs: {movement: stand_movement}}}}
  stabilize: {does: stabilize, phases: {stabilize: {costs: *action}}}
  take_cover: {needs: can_take_cover, gives: covered, phases: {take_cover: {costs: {movement: stand_movement}}}}
  defend: {gives: {mark: defending, lasts: next_turn_in}, phases: {defend: {costs: *action}}}
  other: {about: Anything else that takes an action., phases: {other: {costs: *action}}}
