# What every bundled ruleset has in common. Their sources give timing only, so all of this is our
# ruling. A ruleset extends it, and adds a tick and its actions.
name: d20
about: One d20 core for attacks, armor, dying and conditions.

terms:
  str_bonus: floor((str - 10) / 2)
  dex_bonus: floor((dex - 10) / 2)
  con_bonus: floor((con - 10) / 2)
  int_bonus: floor((int - 10) / 2)
  wis_bonus: floor((wis - 10) / 2)
  cha_bonus: floor((cha - 10) / 2)
  casting_bonus: max(int_bonus, wis_bonus, cha_bonus)

  # What a stat block leaves out.
  touch_class: 10 + min(dex_bonus, max_dex)
  armor_class: touch_class + armor_bonus + shield + natural_armor
  attack_total: base_attack + (dex_bonus if missile else str_bonus) + magic_bonus + wielding
  wielding: 0
  thac0_of_no_bonus: 19
  damage_bonus: strength_damage + magic_bonus
  strength_damage:
    by: kind
    two-handed: two_hands_damage
    pole-arm: two_hands_damage
    shortbow: min(str_bonus, str_rating)
    longbow: min(str_bonus, str_rating)
    light-crossbow: 0
    heavy-crossbow: 0
    otherwise: str_bonus
  two_hands_damage: max(str_bonus, floor(str_bonus * 3 / 2))
  spell_dc: 10 + spell_level + casting_bonus

  # Attacks.
  criticals: false
  armor_to_pierce: max(armor_bonus, natural_armor)
  penetration: -1                 # the most armor that a weapon ignores
  armor_soaks: false              # armor is damage reduction, in place of AC
  weapon_reach: {by: kind, pole-arm: 10, otherwise: 5}
  range_increments: {by: kind, thrown: 5, otherwise: 10}
  range_penalty: 2                # for each increment past the first
  cover_bonus: 4

  # Dying, and the end.
  bleeding: 1                     # hit points a round
  dead_at: -10
  stalemate_rounds: 100
  time_limit_rounds: 10000

  # Moving.
  field_margin: 300               # feet beyond the starting positions, when there is no map
  free_step_every: 0              # ticks between free steps; 0 allows none
  haste_scale: {by: pace, 1: 2/3, 0: 1, -1: 3/2}

marks:
  prone: {melee_attack: -4, melee_ac: -4}
  haste: {pace: 1}
  slow: {pace: -1}
  asleep: {helpless: true, ends_on: damage}
  held: {helpless: true}
  shielded: {ac: 1, about: A bonus to AC.}
  blessed: {attack: 1, about: A bonus to hit.}
  cursed: {attack: -1, about: A penalty to hit.}
  defending: {melee_ac: 4}
  covered: {cover: true, ends_on: move}

breaks:
  free: {}

actions:
  wait:
    about: Let time pass.
    phases: {wait: asked}
    on_abort: free
  aim:
    about: Take aim. It gives nothing unless the ruleset says so.
    phases: {aim: asked}
    on_abort: free
