# Fifth edition. Conditions and traits that few fights need are in ./extras, and gear and spells in
# ./catalog. Whatever is not changed here is as in d20.
name: 5e
game: 5e
extends: d20
content: 5e
upcasting: true
about: Fifth edition, as the System Reference Document 5.1 has it.
credit: After the System Reference Document 5.1, by Wizards of the Coast.
requires: [opportunity-attacks]

keys:
  member:
    proficiency: 2 + (max(1, block.hit_dice) - 1) // 4

saves:
  str: {otherwise: str_bonus}
  dex: {otherwise: dex_bonus}
  con: {otherwise: con_bonus}
  int: {otherwise: int_bonus}
  wis: {otherwise: wis_bonus}
  cha: {otherwise: cha_bonus}
  fort: {otherwise: con_bonus}
  ref: {otherwise: dex_bonus}
  will: {otherwise: wis_bonus}

terms:
  # What a stat block leaves out.
  touch_class: 10 + (0 if armor_weight == 'heavy' else min(dex_bonus, max_dex))
  armor_class: touch_class + armor_bonus + (2 if shield else 0) + natural_armor
  weapon_ability: max(str_bonus, dex_bonus) if finesse else dex_bonus if missile and kind != 'thrown' else str_bonus
  attack_total: proficiency + weapon_ability + magic_bonus + wielding
  damage_bonus: (min(0, weapon_ability) if off_hand else weapon_ability) + magic_bonus
  spell_dc: 8 + proficiency + casting_bonus
  natural_dc: 8 + proficiency + con_bonus
  spell_to_hit: (spell.attack_bonus if spell.has_attack_bonus else proficiency + casting_bonus) + action.to_hit
  usual_caster_level: level if block.has_level and is_own_magic else max(1, 2 * spell_level - 1)

  # AC is one number. What would change it in d20 gives advantage here.
  ac_against_touch: usual_ac
  guard_lost: 0
  helpless_penalty: 0
  cover_bonus: 2
  range_penalty: 0
  range_increments: ceil(long_range / weapon.range) if long_range else 4

  # Any advantage and any disadvantage cancel, however many there are of each.
  net_advantage: has_advantage - has_disadvantage
  has_advantage: advantage > 0 or target.grants_advantage > 0 or target.helplessness > 0 or (target.prone and is_close)
  has_disadvantage: >
    disadvantage > 0 or advantage < 0 or target.grants_disadvantage > 0 or (target.prone and not is_close)
    or (missile and target.distance > weapon.range) or (is_ranged and is_crowded)
  is_close: target.distance <= 5
  is_ranged: missile or spell.range > 5
  is_crowded: engaged and not nearest.cannot_act

  critical_on: 20
  is_sure_critical: target.helplessness > 0 and is_close
  dice_factor: 1                  # outside an attack roll, which has a value of this name

  # Saves.
  advantage_on_save: target.save_advantage
  fails_str_and_dex_saves: helplessness
  repeat_save_after: target.until_turn_ends

  # Heroes make death saves, and all others die at 0.
  dead_at: -max_hp if block.is_hero else 0
  lowest_hp: 0 if block.is_hero else -1000000
  bleeding: block.is_hero

rolls:
  attack:
    let:
      touch: false
      confirm: 0
      critical: hit and (roll >= critical_on or is_sure_critical) and not (weapon.sure or target.immune_to_criticals)
      dice_factor: 1 + critical
    then:
      - if: weapon.does_harm
        harm: more_dice(dice_factor, weapon_harm) - target.damage_reduction - target.armor_soaked
      - riders

  spell:
    let:
      dice_factor: 1
      force: max(0, more_dice(dice_factor, spell.damage)) if spell.has_damage else 0

  spell-attack:
    let:
      touch: false
      hit: roll == sure_hit or (roll != sure_miss and roll + bonus >= ac)
      critical: hit and (roll >= critical_on or is_sure_critical)
    succeeds: hit
    then: {roll: spell, with: {dice_factor: 1 + critical}}

  save:
    let:
      is_str: save_name == 'str'
      is_dex: save_name in ('dex', 'ref', 'breath')
      edge: >
        (advantage_on_save > 0 or (is_str and target.str_save_advantage > 0) or (is_dex and target.dex_save_advantage > 0))
        - (target.save_disadvantage > 0 or (is_str and target.str_save_disadvantage > 0) or (is_dex and target.dex_save_disadvantage > 0))
      roll: max(saving_die, saving_die) if edge > 0 else min(saving_die, saving_die) if edge < 0 else saving_die
      saved: total >= dc and not ((is_str or is_dex) and target.fails_str_and_dex_saves > 0)

  death-save:
    let: {roll: 1d20}
    succeeds: roll >= 10
    tells: [roll]
    then:
      if: roll == 20
      then: {heal: 1}
      else:
        if: death_save_successes >= 2
        then: {tell: is stable, removes: [bleeding-out, death-save-successes, death-save-failures]}
        else: {gives: death-save-successes}
    else:
      let: {failures: 2 if roll == 1 else 1}
      if: death_save_failures + failures >= 3
      then: kill
      else: {gives: {mark: death-save-failures, amount: failures}}

triggers:
  hurt-while-dying:
    for: block.is_hero
    when: damaged while down
    then: {if: death_save_failures >= 2, then: kill, else: {gives: death-save-failures}}
    quiet: true

marks:
  bleeding-out: {every: next_turn_in, then: [{roll: death-save}]}
  death-save-successes: {stacks: add, ends_on: [healing, stabilize], quiet: true}
  death-save-failures: {stacks: add, ends_on: [healing, stabilize], quiet: true}
  prone: {melee_attack: 0, melee_ac: 0, changes: {disadvantage: 1}}
  defending: {melee_ac: 0, changes: {grants_disadvantage: 1, dex_save_advantage: 1}}

under:
  rounds:
    terms:
      routines: 1 if kind in ('light-crossbow', 'heavy-crossbow') else floor(attacks + beat / 2) if attacks >= 1 else 1 - beat
    pools:
      # Beside a spell that takes a bonus action, only a cantrip can be cast.
      spells_left: {most: 1, per_turn: true}
    marks:
      defending: {ends_on: giver cannot act}
    breaks:
      lose-spell: {save: save_roll + con_save + save_modifier, spends: false}
    actions:
      spell: {phases: {cast: {costs: {spells_left: spell.is_magic and spell_level > 0}}}}
      quick-spell: {phases: {cast: {costs: {spells_left: spell.is_magic and spell_level > 0}}}}
