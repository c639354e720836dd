name: action-times
about: Tenths of a second. A shot is drawn, nocked, pulled and aimed, and a hit can spoil any of it.
credit: After "Action Times", a house system built on Pathfinder 1e. Its author is not named.
extends: d20
tick: 0.1s
round: 60
opening: start_jitter
on_abort: free

options:
  interruption: [check, always, never]
  start_jitter: 0                         # ticks before each first action; may be dice
  crossbow_time: [itemised, stated]
  casting_stat_reduction: [false, true]
  armor_as_dr: [false, true]
  speed_model: [listed, score]

terms:
  criticals: true

  # The times of other actions.
  swift_action: 5
  move_action: 10
  standard_action: 15
  full_round_action: 30
  one_round_action: 60

  # Weapons.
  swing_time: {by: kind, one-handed: 15, two-handed: 20, pole-arm: 20, heavy-unarmed: 20, otherwise: 10}
  weapon_weight: max(0, ceil(weight / 3) - 1)
  both_hands: kind == 'one-handed' and has_free_hand or takes_two_hands
  has_free_hand: not shield and not two_weapons
  takes_two_hands: kind in ('two-handed', 'pole-arm', 'shortbow', 'longbow', 'light-crossbow', 'heavy-crossbow')
  grip: str_bonus + (max(1, floor(str_bonus / 2)) if both_hands else 0)
  too_weak: weapon_weight >= 1 and grip < weapon_weight
  bow_too_strong: kind in ('shortbow', 'longbow') and str_bonus < str_rating
  wielding: -2 * too_weak - 2 * bow_too_strong
  points_per_tick: 5                      # of Dex, Str or casting bonus
  dex_reduction: 0 if too_weak else max(0, floor(dex_bonus / points_per_tick))
  str_reduction: max(0, min(floor(str_bonus / points_per_tick), most_str_reduction))
  most_str_reduction: {by: kind, two-handed: 10, pole-arm: 10, one-handed: 5, otherwise: 0}
  unstated: 5 if crossbow_time == 'stated' else 0
  penetration:
    by: kind
    shortbow: bow_rating
    light-crossbow: str_rating
    longbow: 2 * bow_rating
    heavy-crossbow: 2 * str_rating
    otherwise: -1
  armor_soaks: armor_as_dr

  # Spells.
  ticks_per_level: 10
  casting_reduction: max(0, floor(casting_bonus / points_per_tick)) if casting_stat_reduction else 0

  # Movement, in feet per 10 ticks.
  speed_base: 4
  size_speed: {by: size, tiny: -2, small: -1, medium: 0, large: 1, huge: 2, giant: 3}
  armor_speed: {by: armor_weight, medium: 1, heavy: 2, otherwise: 0}
  speed_score: max(1, speed_base + size_speed + floor((str_bonus + dex_bonus) / 2) - armor_speed)
  sprint_speed: 5 * speed_score if speed_model == 'score' and speed > 0 else speed
  jog_speed: min(sprint_speed, max(5, 5 * floor(sprint_speed / 10)))
  walk_speed: min(jog_speed, max(5, 5 * floor(jog_speed / 10)))

breaks:
  lose-spell:
    if: interruption != 'never'
    automatic: interruption == 'always'
    save: 1d20 + level + casting_bonus
    against: 10 + damage + spell_level
    spends: true
  start-over: &steady
    if: interruption != 'never'
    automatic: interruption == 'always'
    save: 1d20 + level + con_bonus
    against: 10 + damage
    back_to: itself
  pull-again:
    <<: *steady
    back_to: pull

actions:
  melee:
    does: attack
    for: melee
    scale: haste_scale
    phases:
      swing:
        ticks: swing_time
        plus: &handling {weight: weapon_weight, dex: -dex_reduction, str: -str_reduction}
        least: 1

  longbow:
    does: attack
    for: kind == 'longbow'
    scale: haste_scale
    ready_at: aim
    phases:
      draw: 10
      nock: {ticks: 5, on_hit: start-over}
      pull: {ticks: 20, plus: {rating: bow_rating}, on_hit: start-over}
      aim: {ticks: 10, plus: *handling, least: 1, on_hit: pull-again}
      hold: {until: trigger, on_hit: pull-again}

  shortbow:
    does: attack
    for: kind == 'shortbow'
    scale: haste_scale
    ready_at: aim
    phases:
      draw: 10
      nock: {ticks: 5, on_hit: start-over}
      pull: {ticks: 10, plus: {rating: bow_rating}, on_hit: start-over}
      aim: {ticks: 10, plus: *handling, least: 1, on_hit: pull-again}
      hold: {until: trigger, on_hit: pull-again}

  light-crossbow:
    does: attack
    for: kind == 'light-crossbow'
    scale: haste_scale
    ready_at: aim
    phases:
      span: {ticks: 5, plus: {rating: 5 * str_rating, stated: -unstated}, least: 0, keeps: true, on_hit: start-over}
      draw: 10
      nock: {ticks: 5, keeps: true, on_hit: start-over}
      aim: {ticks: 5, plus: *handling, least: 1, on_hit: start-over}
      hold: {until: trigger, on_hit: start-over}

  heavy-crossbow:
    does: attack
    for: kind == 'heavy-crossbow'
    scale: haste_scale
    ready_at: aim
    phases:
      span: {ticks: 15, plus: {rating: 10 * str_rating, stated: -unstated}, least: 0, keeps: true, on_hit: start-over}
      draw: 10
      nock: {ticks: 5, keeps: true, on_hit: start-over}
      aim: {ticks: 5, plus: *handling, least: 1, on_hit: start-over}
      hold: {until: trigger, on_hit: start-over}

  throw:
    about: Our ruling, as the source has no slings or thrown weapons.
    does: attack
    for: kind in ('sling', 'thrown')
    scale: haste_scale
    ready_at: aim
    phases:
      draw: 10
      aim: {ticks: 10, plus: *handling, least: 1, on_hit: start-over}
      hold: {until: trigger, on_hit: start-over}

  spell:
    does: cast
    for: kind == 'spell'
    scale: 1/2 if quickened else 1
    phases:
      cast:
        ticks: 15
        plus:
          metamagic: 15 * metamagic
          level: ticks_per_level * spell_level
          talent: -casting_reduction * (1 + spell_level)
        least: 1
        on_hit: lose-spell

  power: {does: cast, for: kind != 'spell', phases: {use: standard_action}}
  item: {does: use, phases: {use: standard_action}}
  scroll: {like: spell, does: use, for: kind == 'scroll'}

  move:
    does: move
    scale: haste_scale
    gaits: {sprint: sprint_speed, jog: jog_speed, walk: walk_speed}
    phases:
      step: {step: 50 / gait_speed}

  draw: {does: draw, phases: {unsheathe: move_action}}
  stand: {does: stand, phases: {stand: move_action}}
  take_cover: {needs: can_take_cover, gives: covered, phases: {take_cover: move_action}}
  defend: {phases: {defend: {ticks: standard_action, mark: defending}}}
  stabilize: {does: stabilize, phases: {stabilize: standard_action}}

  other: {about: Anything else., phases: {other: asked if asked else standard_action}}
  swift: {phases: {swift: swift_action}}
  move-action: {phases: {move-action: move_action}}
  standard: {phases: {standard: standard_action}}
  full-round: {phases: {full-round: full_round_action}}
  one-round: {phases: {one-round: one_round_action}}
