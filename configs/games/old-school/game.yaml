# The Basic and Expert rules. Conditions and traits that few fights need are in ./extras, and gear and
# spells in ./catalog. Whatever is not changed here is as in d20.
name: old-school
game: old-school
extends: d20
content: old-school
about: The Basic and Expert rules, as Old-School Essentials has them.
credit: After the Old-School Essentials System Reference Document, by Gavin Norman.

# A save that needs a roll of T is played as a bonus of 15 - T, against a DC of 15.
saves:
  death: {otherwise: usual_death}
  wands: {otherwise: usual_wands}
  paralysis: {otherwise: usual_paralysis}
  breath: {otherwise: usual_breath}
  spells: {otherwise: usual_spells, usual_for: [spell, innate, scroll, rod, staff]}
  fort: {otherwise: usual_death}
  ref: {otherwise: usual_breath}
  will: {otherwise: usual_spells}

terms:
  str_bonus: {by: str, 0-3: -3, 4-5: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16-17: 2, otherwise: 3}
  dex_bonus: {by: dex, 0-3: -3, 4-5: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16-17: 2, otherwise: 3}
  con_bonus: {by: con, 0-3: -3, 4-5: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16-17: 2, otherwise: 3}
  int_bonus: {by: int, 0-3: -3, 4-5: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16-17: 2, otherwise: 3}
  wis_bonus: {by: wis, 0-3: -3, 4-5: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16-17: 2, otherwise: 3}
  cha_bonus: {by: cha, 0-3: -3, 4-5: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16-17: 2, otherwise: 3}

  # What a stat block leaves out. One with a level fights as a fighter, and any other as a monster.
  touch_class: 10 + dex_bonus
  armor_class: touch_class + armor_bonus + min(1, shield) + natural_armor
  attack_total: attack_skill + (dex_bonus if missile else str_bonus) + magic_bonus + wielding
  attack_skill: base_attack if block.has_base_attack else fighter_attack if block.has_level else monster_attack
  fighter_attack: {by: level, 0: -1, 1-3: 0, 4-6: 2, 7-9: 5, 10-12: 7, otherwise: 9}
  monster_attack: block.hit_dice - 1 if block.hit_dice <= 8 else min(14, 3 + block.hit_dice // 2)
  damage_bonus: (str_bonus if melee else 0) + magic_bonus
  usual_death: {by: block.hit_dice, 0: 1, 1-3: 3, 4-6: 5, 7-9: 7, 10-12: 9, 13-15: 11, otherwise: 13}
  usual_wands: {by: block.hit_dice, 0: 0, 1-3: 2, 4-6: 4, 7-9: 6, 10-12: 8, 13-15: 10, 16-18: 12, otherwise: 13}
  usual_paralysis: {by: block.hit_dice, 0: -1, 1-3: 1, 4-6: 3, 7-9: 5, 10-12: 7, 13-15: 9, 16-18: 11, otherwise: 13}
  usual_breath: {by: block.hit_dice, 0: -2, 1-3: 0, 4-6: 2, 7-9: 5, 10-12: 7, 13-15: 10, 16-18: 12, otherwise: 13}
  usual_spells: {by: block.hit_dice, 0: -3, 1-3: -1, 4-6: 1, 7-9: 3, 10-12: 5, 13-15: 7, 16-18: 9, 19-21: 11, otherwise: 13}
  spell_dc: 15
  natural_dc: 15
  usual_caster_level: max(1, 2 * spell_level - 1, level if block.has_level and is_own_magic else 0)

  # A weapon's `range` is its short range. Twice that is medium, and the rest is long.
  for_range: (-1 if target.distance <= weapon.range else 0 if target.distance <= 2 * weapon.range else 1) if missile else 0
  range_increments: ceil(long_range / weapon.range) if long_range else 3
  can_use: not (missile and engaged)
  cover_bonus: 2
  guard_lost: 0
  helpless_penalty: 0

  dead_at: dies_at if block.is_living else 0

rolls:
  attack:
    let:
      confirm: 0
      hit: weapon.sure or (melee and target.helplessness > 0) or roll == sure_hit or (roll != sure_miss and roll + bonus >= ac)

  save:
    let:
      saved: total >= dc

under:
  rounds:
    round: 10000
    turns:
      rolled: each round
      order:
        - low: slow_weapon
        - {high: 1d6, by_side: true, label: initiative}
        - {low: lot, by_side: true}     # sides that tie roll again
        - lot
    terms:
      # One may move at the encounter rate and also attack, but never go farther.
      strides: 1
      action_movement: 0
      blows: {1: 2 * routines * routine, -1: routines * routine}
    breaks:
      spoiled: {spends: true}
    actions:
      declared-spell:
        does: cast
        for: kind == 'spell'
        phases:
          declare: {until: own turn, costs: {actions_left: 1, movement: stride}, on_hit: spoiled}
