# Fifth edition. Conditions and traits that few fights need are in ./extras, and gear and spells in
# ./catalog. Whatever is not changed here is as in d20.
name: 5e
game: 5e
extends: d20
content: 5e
physical_damage: [bludgeoning, piercing, slashing]
upcasting: always
words:
  names:
    {hunters-mark: hunter's mark, inspiration to hit: Bardic Inspiration, inspiration to save: Bardic Inspiration,
     struggling: escape check, escape: escape check, follow-up: bonus attack, bleeding-out: death save}
about: Fifth edition, as the System Reference Document 5.1 has it.
credit: After the System Reference Document 5.1, by Wizards of the Coast.
requires: [casting-from-item, common-terms, dice-factor, opportunity-attacks]

keys:
  member:
    proficiency: 2 + (max(1, block.hit_dice) - 1) // 4
    # Each adds `proficiency` to a save that is not written.
    proficient_in_str: false
    proficient_in_dex: false
    proficient_in_con: false
    proficient_in_int: false
    proficient_in_wis: false
    proficient_in_cha: false

sheet_layout:
  saves: str, dex, con, int, wis, cha
  labels: {proficiency: proficiency}
  amounts: {sneak-attack: sneak_attack_dice}

encounter_building:
  xp_by_cr:
    {0: 10, 1/8: 25, 1/4: 50, 1/2: 100, 1: 200, 2: 450, 3: 700, 4: 1100, 5: 1800, 6: 2300, 7: 2900, 8: 3900, 9: 5000,
     10: 5900, 11: 7200, 12: 8400, 13: 10000, 14: 11500, 15: 13000, 16: 15000, 17: 18000, 18: 20000, 19: 22000,
     20: 25000, 21: 33000, 22: 41000, 23: 50000, 24: 62000, 25: 75000, 26: 90000, 27: 105000, 28: 120000, 29: 135000,
     30: 155000}
  xp_per_hero:
    easy: [25, 50, 75, 125, 250, 300, 350, 450, 550, 600, 800, 1000, 1100, 1250, 1400, 1600, 2000, 2100, 2400, 2800]
    medium:
      [50, 100, 150, 250, 500, 600, 750, 900, 1100, 1200, 1600, 2000, 2200, 2500, 2800, 3200, 3900, 4200, 4900, 5700]
    hard:
      [75, 150, 225, 375, 750, 900, 1100, 1400, 1600, 1900, 2400, 3000, 3400, 3800, 4300, 4800, 5900, 6300, 7300, 8500]
    deadly:
      [100, 200, 400, 500, 1100, 1400, 1700, 2100, 2400, 2800, 3600, 4500, 5100, 5700, 6400, 7200, 8800, 9500, 10900,
       12700]
  multipliers: [0.5, 1, 1.5, 2, 2.5, 3, 4, 5]
  steps_for_enemies: {1: 1, 2: 2, 3: 3, 7: 4, 11: 5, 15: 6}
  steps_for_heroes: {1: 1, 3: 0, 6: -1}

saves:
  str: {otherwise: str_save_bonus}
  dex: {otherwise: dex_save_bonus}
  con: {otherwise: con_save_bonus}
  int: {otherwise: int_save_bonus}
  wis: {otherwise: wis_save_bonus}
  cha: {otherwise: cha_save_bonus}
  fort: {otherwise: con_save_bonus}
  ref: {otherwise: dex_save_bonus}
  will: {otherwise: wis_save_bonus}

terms:
  # What a stat block leaves out.
  touch_class: 10 + (0 if armor_weight == 'heavy' else min(dex_bonus, max_dex))
  shield_bonus: 2 if shield else 0
  armor_class: touch_class + armor_bonus + shield_bonus + natural_armor
  weapon_ability: max(str_bonus, dex_bonus) if finesse else dex_bonus if missile and kind != 'thrown' else str_bonus
  attack_total: proficiency + weapon_ability + magic_bonus + wielding
  damage_bonus: (min(0, weapon_ability) if off_hand else weapon_ability) + magic_bonus
  weapon_dice: weapon.damage
  weapon_harm: weapon_dice + (0 if weapon.has_damage else damage_bonus) + weapon_damage_modifier
  spell_dc: 8 + proficiency + casting_bonus
  natural_dc: 8 + proficiency + con_bonus
  spell_to_hit: (spell.attack_bonus if spell.has_attack_bonus else proficiency + casting_bonus) + action.to_hit
  usual_caster_level: level if block.has_level and is_own_magic else max(1, 2 * spell_level - 1)
  str_save_bonus: str_bonus + (proficiency if proficient_in_str else 0)
  dex_save_bonus: dex_bonus + (proficiency if proficient_in_dex else 0)
  con_save_bonus: con_bonus + (proficiency if proficient_in_con else 0)
  int_save_bonus: int_bonus + (proficiency if proficient_in_int else 0)
  wis_save_bonus: wis_bonus + (proficiency if proficient_in_wis else 0)
  cha_save_bonus: cha_bonus + (proficiency if proficient_in_cha else 0)

  # AC is one number. What would change it in d20 gives advantage here.
  ac_against_touch: usual_ac
  guard_lost: 0
  helpless_penalty: 0
  cover_bonus: 2
  range_penalty: 0
  range_increments: ceil(long_range / weapon.range) if long_range else 4

  # Any advantage and any disadvantage cancel, however many there are of each.
  net_advantage: has_advantage - has_disadvantage
  has_advantage: >
    advantage > found_out or target.grants_advantage > (target.needs_to_be_seen if sightless else 0)
    or target.is_defenceless or (target.prone and is_close)
  has_disadvantage: >
    disadvantage > 0 or advantage < 0 or target.grants_disadvantage > seen_through
    or (target.prone and not is_close) or (target.is_dodging and not target.sightless and not is_unseen)
    or (missile and target.distance > weapon.range) or (is_ranged and beset and not is_unseen)
  is_close: target.distance <= 5 or melee_spell
  is_ranged: missile or (spell.range > 5 and not melee_spell)
  is_unseen: concealment > found_out
  is_dodging: defending and not has_no_speed
  is_defenceless: helplessness > 0 or down

  luck: (1d4 if blessed else 0) - (1d4 if cursed else 0)
  overall_attack_modifier: luck
  save_modifier: luck

  # What features change about a hit.
  critical_on: 20
  critical_dice: 0                # more of the weapon's dice on a critical
  rerolls_up_to: 0                # a weapon's die that shows this or less is rolled again
  strikes_as_magic: false
  halved: false                   # a reaction may set it, for one attack roll
  damage_taken: floor(floor((damage - best_points) * least_share) * greatest_share) // (1 + halved)

  is_sure_critical: target.is_defenceless and is_close
  is_diverted: false              # the attack goes to a duplicate of its target
  is_deterred: false              # the attacker cannot bring itself to attack
  is_warded_off: false            # the same, for a spell with no attack roll

  # Saves.
  advantage_on_save: target.save_advantage + advantage_to_resist
  disadvantage_on_save: target.save_disadvantage + disadvantage_to_resist
  dex_save_advantage: is_dodging
  cover_on_save: 0 if ignores_cover else for_cover
  only_does_damage: spell.has_damage and not spell.has_condition
  repeat_save_after: target.until_turn_ends

  # Heroes make death saves, and all others die at 0.
  dead_at: -max_hp if block.is_hero else 0
  lowest_hp: 0 if block.is_hero else -1000000
  bleeding: block.is_hero
  first_aid_succeeds: check_roll + wis_bonus >= 10

rolls:
  attack:
    let:
      touch: false
      confirm: 0
      deterred: is_deterred
      diverted: not deterred and is_diverted
      hit: &hit >
        not (deterred or diverted)
        and (weapon.sure or roll >= min(sure_hit, critical_on) or (roll != sure_miss and roll + bonus >= ac))
      critical: &critical >
        hit and (roll >= critical_on or is_sure_critical) and not (weapon.sure or target.immune_to_criticals)
      dice_factor: 1 + critical
      deflected: 0
    then:
      - if: weapon.does_harm and not strikes_as_magic
        harm: &blow >
          reroll(more_dice(dice_factor, weapon_harm), rerolls_up_to)
          + (reroll(more_dice(critical_dice, one_die(weapon_dice)), rerolls_up_to) if critical_dice and critical else 0)
          - deflected - target.damage_reduction - target.armor_soaked
      - {if: weapon.does_harm and strikes_as_magic, harm: *blow, counts_as: magic}
      - riders
    else: &missed
      - {if: deterred, tell: is shielded by a ward}
      - if: diverted and (roll == sure_hit or (roll != sure_miss and roll + bonus >= 10 + target.dex_bonus))
        tell: loses a duplicate
        gives: duplicates-struck

  spell:
    let:
      dice_factor: 1
      has_hit: false
      force: max(0, more_dice(dice_factor, spell.damage)) if spell.has_damage else 0
    then:
      - to: caught
        if: spell.affects_target and not is_resisted and (has_hit or not is_warded_off)
        else: {tell: is unaffected}
        then:
          roll: save
          with: {bonus: spell_save_bonus}
          needs: spell.save != 'none'
          then: [{if: force and spell.save == 'half' and not is_evaded, harm: force // 2}, {heal: relief}]
          else:
            - {if: force, harm: force // 2 if spell.save == 'half' and is_evaded else force}
            - {heal: relief}
            - riders

  spell-attack:
    let:
      touch: false
      deterred: is_deterred
      diverted: not deterred and is_diverted
      hit: *hit
      critical: *critical
    succeeds: hit
    then: {roll: spell, with: {dice_factor: 1 + critical, has_hit: true}}
    else:
      - then: *missed
      - {if: half_on_miss and not (deterred or diverted), harm: spell.damage // 2}

  save:
    needs: not target.dead
    let:
      is_str: save_name == 'str'
      is_dex: save_name in ('dex', 'ref', 'breath')
      is_wis: save_name in ('wis', 'will')
      helped: >
        advantage_on_save > 0 or save_advantage_against or (is_str and target.str_save_advantage > 0)
        or (is_dex and target.dex_save_advantage > 0) or (is_wis and target.wis_save_advantage > 0)
        or (save_name in ('con', 'fort') and target.con_save_advantage > 0)
      hindered: >
        disadvantage_on_save > 0 or (is_str and target.str_save_disadvantage > 0)
        or (is_dex and target.dex_save_disadvantage > 0)
      roll: >
        saving_die if helped == hindered else max(saving_die, saving_die) if helped else min(saving_die, saving_die)
      total: roll + bonus + target.save_modifier + (target.dex_save_modifier + cover_on_save if is_dex else 0)
      doomed: (is_str or is_dex) and (target.is_defenceless or target.fails_str_and_dex_saves > 0)
      saved: total >= dc and not doomed
      is_mere_damage: only_does_damage
      is_trivial: is_cantrip      # so that a legendary creature keeps its resistance for worse

  death-save:
    let:
      edge: (save_advantage + death_save_advantage > 0) - (save_disadvantage > 0)
      roll: 2d20kh1 if edge > 0 else 2d20kl1 if edge < 0 else 1d20
      bonus: save_modifier
    succeeds: roll == 20 or (roll > 1 and roll + bonus >= 10)
    tells: [roll, bonus]
    then:
      if: roll == 20
      then: {heal: 1}
      else:
        if: death_save_successes >= 2
        then: stabilize
        else: {gives: death-save-successes}
    else:
      let: {failures: 2 if roll == 1 else 1}
      if: death_save_failures + failures >= 3
      then: kill
      else: {gives: {mark: death-save-failures, amount: failures}}

triggers:
  come-round: {then: [{gives: prone}]}
  hurt-while-dying:
    for: block.is_hero
    when: damaged while down
    then: {if: death_save_failures >= 2, then: kill, else: {gives: death-save-failures}}
    quiet: true

marks:
  bleeding-out: {every: next_turn_in, then: [{roll: death-save}]}
  death-save-successes: {stacks: add, ends_on: [healing, stabilize], quiet: true}
  death-save-failures: {stacks: add, ends_on: [healing, stabilize], quiet: true}
  duplicates-struck: {stacks: add, quiet: true}

  prone:
    about: Disadvantage. Its attackers have advantage within 5 ft, and disadvantage beyond. It does not crawl.
    harmful: true
    melee_attack: 0
    melee_ac: 0
    changes: {disadvantage: 1}
  asleep:
    about: Unconscious until it is damaged. Nobody shakes it awake.
    type: [unconscious]
    triggers: {slumps: {when: start, then: {gives: prone}, quiet: true}}
  held: {about: Paralyzed., type: [paralyzed]}
  defending:
    told_as: is dodging
    about: The Dodge action. Attackers that it sees have disadvantage, and it has advantage on Dex saves.
    melee_ac: 0
    ends_on: giver cannot act
  blessed: {about: +1d4 to attack rolls and saves., attack: 0}
  cursed: {told_as: is under bane, about: -1d4 to attack rolls and saves., attack: 0, harmful: true}
  haste:
    about: Twice the speed, one more attack, +2 AC and advantage on Dex saves. It loses a turn when this ends.
    harmful: false
    ac: 2
    changes: {dex_save_advantage: 1}
    triggers:
      hasted turn:
        when: begins a turn
        if: turn_length
        then: {to: me, gives: {mark: hasted-turn, lasts: turn_length}}
        quiet: true
      # If it ends just as a turn starts, that turn is the one that is lost.
      lethargy:
        when: ends
        if: not haste
        then: {gives: {mark: halted, lasts: one_turn if taking_turn and not hasted_turn else until_turn_ends}}
        quiet: true
  hasted-turn: {about: It has begun this turn under haste., quiet: true}
  slow:
    about: Half speed, one attack, -2 to AC and Dex saves, no reactions, and an action or a bonus action but not both.
    harmful: true
    ac: -2
    changes: {dex_save_modifier: -2, reactions_lost: 1}

under:
  rounds:
    terms:
      strides: 1 if actions_lost else 2 + extra_dashes
      step_cost: >
        5 + 5 * (rough_ground + (rough_floor and not airborne) > 0)
        + 15 * (thick_ground > 0 and not airborne)
      routines: >
        1 if kind in ('light-crossbow', 'heavy-crossbow') else floor(attacks + beat / 2) if attacks >= 1 else 1 - beat
      # The attack with a second weapon takes the bonus action. A printed Multiattack costs none.
      has_second_weapon: two_weapons and not weapon.has_attack_bonus
      is_a_casting: spell.is_magic and not sustained
    pools:
      actions_left: {most: not actions_lost}
      quick_actions_left: {about: bonus action}
      movement: {about: ft of movement (half is a Dash)}
      # Beside a spell that takes a bonus action, only a cantrip can be cast.
      spells_left: {most: 1, per_turn: true}
    marks:
      defending: {ends_on: giver cannot act}
      disengaged: {about: It draws no opportunity attacks., changes: {flyby: 1}}
    breaks:
      lose-spell: {save: save_roll + con_save + save_modifier, spends: false}
    actions:
      attack:
        phases:
          ready: &readied {costs: {reactions: 1}}
          attack: {costs: {quick_actions_left: has_second_weapon and pace >= 0}}
      spell: {phases: {ready: *readied, cast: {costs: {spells_left: is_a_casting and spell_level > 0}}}}
      quick-spell: {phases: {cast: {costs: {spells_left: is_a_casting, actions_left: pace < 0}}}}
      move:
        remarks: {takes the Dash action: actions_left and movement < action_movement}
        phases: {step: {costs: {movement: step_cost}}}
      stand: &stand {needs: not has_no_speed}
      item: &item
        on_begin: {if: "kind in ('wand', 'staff', 'scroll')", gives: {mark: casting-from-item, amount: spell_level + 1}}
      disengage:
        gives: {mark: disengaged, lasts: turn_length}
        phases: {disengage: {costs: {actions_left: 1, movement: action_movement}}}
  count-up-opposed:
    # This and `splinter` have attack rolls of their own, which read nothing that these features change.
    features: &unread-features
      improved-critical: &unread {left_out: all of it}
      brutal-critical: *unread
      savage-attacks: *unread
      ki-empowered-strikes: *unread
      deflect-missiles: *unread
      great-weapon-fighting: {group: fighting style, left_out: all of it}
    rolls:
      clash:
        let: {hit: weapon.sure or roll + bonus >= ac}
        then: [{if: weapon.does_harm, roll: blow, with: {halved: halved}}, riders]
      blow: {let: {halved: false}}
  action-times: &timeline {actions: {stand: *stand, item: *item}}
  cast-bar: *timeline
  combat-time: *timeline
  count-up:
    actions: {stand: *stand, item: *item, spell: {phases: {fatigue: {if: spell.is_magic or not quickened}}}}
  phased: *timeline
  splinter: {actions: {stand: *stand, item: *item}, features: *unread-features}
  tccs: *timeline
