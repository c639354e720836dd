# Pathfinder, first edition. Conditions and traits that few fights need are in ./extras, and gear and
# spells in ./catalog. Whatever is not changed here is as in d20.
name: pathfinder
game: pathfinder
extends: d20
content: pathfinder
physical_damage: [bludgeoning, piercing, slashing]
upcasting: never
about: Pathfinder, first edition, as its Core Rulebook has it.
credit: After the Pathfinder Roleplaying Game Core Rulebook, by Paizo Publishing.
requires: [opportunity-attacks]
rules: {flanking: true}
words: {names: {opportunity attack: attack of opportunity, second arrow: Manyshot's second arrow}}

types:
  # Negative energy does not harm the undead either.
  undead: [mind, poison, asleep, paralyzed, stunned, fatigued, drain, death, necrotic]

keys:
  member:
    sees_invisible: false
    blindsight: false
    heal_skill: wis_bonus
    good_fort: false              # a save that is not written has the good progression
    good_ref: false
    good_will: false
  spell:
    ignores_resistance: false
    extra_to_hit: 0
    spell_threat: 20              # the least roll that threatens a critical
    needs_focus: spell.is_magic
    # Its caster has to see or touch its target.
    is_targeted: spell.is_magic and spell.range > 5 and not (spell.area or spell.touch)
    picks_targets: false          # the same for each one who is picked from its area, and who must be in range
    rolls_resistance_once: false  # for all of its rays or rounds
    singles_out: spell.is_magic and (picks_targets or spell.range > 0 and not spell.area)     # so a swarm ignores it
    fills_area: spell.area and not picks_targets      # so a swarm takes more
    distracts: spell.harmful and spell.has_condition and not spell.has_damage
    works_by_sight: false
    works_by_hearing: false
    works_by_language: false
    takes_control: false          # so a ward against its caster's alignment stops it

sheet_layout:
  labels: {good_save: base, poor_save: base, caster_level: caster level}

encounter_building:
  xp_by_cr:
    {1/8: 50, 1/6: 65, 1/4: 100, 1/3: 135, 1/2: 200, 1: 400, 2: 600, 3: 800, 4: 1200, 5: 1600, 6: 2400, 7: 3200,
     8: 4800, 9: 6400, 10: 9600, 11: 12800, 12: 19200, 13: 25600, 14: 38400, 15: 51200, 16: 76800, 17: 102400,
     18: 153600, 19: 204800, 20: 307200, 21: 409600, 22: 614400, 23: 819200, 24: 1228800, 25: 1638400}
  cr_above_level: {easy: -1, average: 0, challenging: 1, hard: 2, epic: 3}
  steps_for_heroes: {1: -1, 4: 0, 6: 1}

saves:
  fort: {otherwise: usual_fort}
  ref: {otherwise: usual_ref}
  will: {otherwise: usual_will}

terms:
  criticals: true

  # What a stat block leaves out. Feats add to these, so they leave printed numbers alone.
  hit_dice_count: block.hit_dice
  good_save: 2 + block.hit_dice // 2
  poor_save: block.hit_dice // 3
  usual_fort: (good_save if good_fort else poor_save) + con_bonus
  usual_ref: (good_save if good_ref else poor_save) + dex_bonus
  usual_will: (good_save if good_will else poor_save) + wis_bonus
  bonus_hp: 0                     # for a class's `hp_formula` to add
  usual_initiative: dex_bonus
  initiative_modifier: block.initiative_bonus if block.has_initiative_bonus else usual_initiative
  initiative_roll: 1d20 + initiative_modifier
  has_class: good_fort or good_ref or good_will
  more_cmb: 0
  more_cmd: 0
  two_weapon_penalty: (2 if light_off_hand else 4) + (0 if has_two_weapon_skill else 6 if off_hand else 2)
  has_two_weapon_skill: not has_class
  for_two_weapons: two_weapon_penalty if two_weapons and not is_cut_short else 0
  spell_dc: 10 + spell_level + casting_bonus
  natural_dc: 10 + block.hit_dice // 2 + con_bonus
  usual_caster_level: max(1, 2 * spell_level - 1, level if block.has_level and is_own_magic else 0)
  # A composite bow with no rating is made for its owner.
  bow_rating: >
    max(0, str_bonus) if type in ('composite-shortbow', 'composite-longbow') and not weapon.has_str_rating
    else str_rating
  wielding: -2 if kind in ('shortbow', 'longbow') and 0 < str_rating > str_bonus else 0

  # What conditions add to the modifier of each score. Unlike a new score, this moves printed numbers too.
  str_shift: 0
  dex_shift: 0
  con_shift: 0
  int_shift: 0
  wis_shift: 0
  cha_shift: 0
  levels_lost: 0
  casting_shift: int_shift if int_bonus == casting_bonus else wis_shift if wis_bonus == casting_bonus else cha_shift
  str_damage_shift:
    by: kind
    two-handed: max(str_bonus + str_shift, floor((str_bonus + str_shift) * 3 / 2)) - two_hands_damage
    pole-arm: max(str_bonus + str_shift, floor((str_bonus + str_shift) * 3 / 2)) - two_hands_damage
    shortbow: min(str_bonus + str_shift, bow_rating) - strength_damage
    longbow: min(str_bonus + str_shift, bow_rating) - strength_damage
    light-crossbow: 0
    heavy-crossbow: 0
    otherwise: str_shift

  # Bonuses of one type do not stack, so a condition wraps these with `max`.
  morale_to_hit: blessed
  morale_to_damage: 0
  morale_to_saves: 0
  luck_to_attacks: 0
  resistance_to_saves: 0
  deflection: target.shielded
  weapon_enhancement: 0
  fear_penalty: 0
  check_modifier: -fear_penalty - levels_lost     # to ability checks
  open_to_maneuvers: 0            # what others add to their rolls to trip or hold it
  spent_on_the_hit: 0             # a bonus for one roll, which the trip or grab that follows does not get
  is_polymorphed: false
  dodge_bonus: 0                  # these do stack
  added_enhancement: max(0, weapon_enhancement - magic_bonus)
  strikes_as_magic: added_enhancement > 0 or strikes_as_good      # though the weapon itself is not
  strikes_as_good: false

  # Attacks.
  is_ranged: missile or spell.range > 5
  overall_attack_modifier: morale_to_hit + luck_to_attacks + added_enhancement - fear_penalty + for_being_unseen
  for_being_unseen: 2 if is_unseen and not target.is_sightless else 0
  melee_attack_modifier: overall_attack_modifier + str_shift
  missile_attack_modifier: overall_attack_modifier + dex_shift
  weapon_damage_modifier: str_damage_shift + morale_to_damage + luck_to_attacks + added_enhancement
  attack_modifiers: missile_attack_modifier - for_range - into_melee if missile else melee_attack_modifier
  into_melee: target.melee_shielding if target.beset and not precise_shot else 0
  melee_shielding: 4 if size_modifier > -2 else 2 if size_modifier == -2 else 0
  lowest_threat: weapon.threat
  critical_multiplier: weapon.multiplier
  confirms_at_once: false
  to_confirm: 0
  extra_attacks: 0
  ignores_dr: false
  dr_to_beat: 0 if ignores_dr else target.damage_reduction
  damage_taken: >
    floor(floor((floor(damage * area_factor) - (0 if from_weapon and ignores_dr else best_points)) * least_share)
    * greatest_share)
  area_factor: 3 / 2 if fills_area and target.type_swarm else 1
  # A timeline has no full attack, so there every attack is a single one.
  is_cut_short: false
  is_single_attack: action == 'attack'
  pairs_weapons: false
  can_use: >
    not (missile and kind not in ('light-crossbow', 'heavy-crossbow') and prone)
    and (not (is_targeted or picks_targets) or can_single_out)

  # Armor class. One who is off guard loses dodge bonuses and a Dex bonus, but keeps a Dex penalty.
  guard_kept: min(dex_bonus + dex_shift, max_dex) - min(dex_bonus, max_dex) + dodge_bonus
  guard_denied: dodging_ac + min(0, dex_bonus) - min(0, dex_bonus + dex_shift)
  guard_lost: dodging_ac + 5 + min(0, dex_bonus) if helplessness else guard_denied if off_guard > 0 else -guard_kept
  can_be_caught_out: true         # by being flat-footed, or by an attacker that it cannot see
  lost_to_unseen: max(0, guard_denied - guard_lost) if can_be_caught_out else 0
  situational_ac: for_cover + deflection - (target.lost_to_unseen if is_unseen else 0)
  defence_modifiers: (target.against_missiles if is_ranged else target.against_melee) + situational_ac

  # Concealment. These are about an attacker and its target.
  is_unseen: concealment > 0 and not (target.sees_invisible or target.blindsight)
  sees_target: blindsight or target.concealment <= 0 or sees_invisible
  is_in_view: sees_target         # and no fog hides it
  is_seen_by_target: target.blindsight or not target.is_blind and (concealment <= 0 or target.sees_invisible)
  can_single_out: is_in_view or target.distance <= 5
  sight_miss_chance: 0
  miss_chance: 0 if blindsight else sight_miss_chance if sees_target else 50
  is_concealed: not blindsight and (sight_miss_chance > 0 or not sees_target)
  is_foiled: miss_chance > 0 and 1d100 <= miss_chance
  decoys: 0
  decoys_seen: target.decoys if is_in_view and not blindsight else 0

  # Spells.
  close_range: 25 + 5 * (caster_level // 2)
  medium_range: 100 + 10 * caster_level
  long_distance: 400 + 40 * caster_level
  per_level: caster_level * ruleset.round         # a round for each level
  minutes_per_level: 10 * per_level
  difficulty: (spell.dc if spell.has_dc else spell_dc) + (casting_shift if spell.is_magic else 0)
  usual_spell_to_hit: base_attack + (dex_bonus if is_ranged else str_bonus) + size_modifier + extra_to_hit
  spell_to_hit: (spell.attack_bonus if spell.has_attack_bonus else usual_spell_to_hit) + action.to_hit
  concentration_bonus: caster_level + casting_bonus + casting_shift
  # These two are for a spell that is under way, where formulas cannot see it.
  is_mid_spell: ruleset.has_turns and interruptible and casting_level >= 0
  mid_spell_bonus: >
    (block.caster_level if block.has_caster_level else max(1, 2 * casting_level - 1, level if block.has_level else 0))
    + casting_bonus + casting_shift - levels_lost
  hindered_casting_dc: 0          # if above 0, a spell needs a check against this + its level
  spell_failure: 0                # in percent
  repeat_save_after: target.until_turn_ends
  is_blind: false
  is_sightless: type_ooze or is_blind
  is_deaf: false
  is_oblivious: is_sightless and is_deaf or asleep
  has_no_language: int < 3 or type_animal or type_vermin
  is_resisted: >
    picks_targets and (target.distance > spell.range or not can_single_out)
    or spell.harmful and spell.is_magic and target.immune_to_spells
    or singles_out and target.type_swarm
    or works_by_sight and target.is_sightless
    or (works_by_hearing or works_by_language) and target.is_deaf
    or works_by_language and target.has_no_language

  # Saves.
  save_modifier: morale_to_saves - fear_penalty
  fort_modifier: con_shift
  ref_modifier: -5 - dex_bonus if helplessness else dex_shift + (haste > 0 and off_guard <= 0)
  will_modifier: wis_shift
  resistance_of_target: target.resistance_to_saves
  is_half_evaded: false           # though the save fails

  # Moving. Each condition that halves speed counts itself in `halvings`, and takes its share.
  halvings: slow + disabled
  speed_halved: {by: halvings, 0-1: -speed / 2, 2: -3 * speed / 8, otherwise: -speed / (halvings + 1)}
  single_action: 0                # above 0, it has a move or a standard action, and not both
  cannot_charge: 0
  is_flying: block.fly > 0
  charge_is_full_attack: false
  provokes: shooting or action in ('stand', 'stabilize')
  is_withdrawing: false

  # At exactly 0 one is disabled, below it dying, and at minus one's Con dead.
  falls_at: -1 if block.is_living else 0
  dead_at: &death -con if block.is_living else 0
  seared_dies_at: *death
  has_lasting_harm: false         # so it cannot become stable by itself
  first_aid_succeeds: 1d20 + heal_skill >= 15
  has_no_hit_points: hp == 0 and up and falls_at == -1

rolls:
  attack:
    let:
      hit: weapon.sure or roll == sure_hit or (roll != sure_miss and roll + bonus >= ac)
      foiled: &foiled hit and not weapon.sure and is_foiled
      on_decoy: &on_decoy >
        decoys_seen > 0 and not (weapon.sure or foiled)
        and (1d840 > 840 / (decoys_seen + 1) if hit else roll + bonus >= ac - 5)
      lands: &lands hit and not (foiled or on_decoy)
      threat: lands and criticals and roll >= lowest_threat and not (weapon.sure or target.immune_to_criticals)
      confirm: (20 if confirms_at_once else attack_roll) if threat else 0
      critical: &confirmed confirm == 20 or (confirm > 1 and confirm + to_confirm + bonus >= ac)
    succeeds: lands
    then:
      - if: weapon.does_harm and not strikes_as_magic
        harm: &blow >
          max(1, times(critical_multiplier if critical else 1, weapon_harm))
          - dr_to_beat - (0 if touch else target.armor_soaked)
      - {if: weapon.does_harm and strikes_as_magic and not strikes_as_good, harm: *blow, counts_as: magic}
      - {if: weapon.does_harm and strikes_as_good, harm: *blow, counts_as: [magic, good]}
      - riders
    else: &turned_aside
      - {if: foiled, tell: is saved by the miss chance}
      - {if: on_decoy, tell: loses an image, gives: decoy-lost}

  spell:
    let:
      multiplier: 1
      force: max(1, times(multiplier, spell.damage)) if spell.has_damage else 0
    then:
      - to: caught
        if: spell.affects_target and not is_resisted
        else: {tell: is unaffected}
        then:
          roll: save
          with: {bonus: spell_save_bonus}
          needs: spell.save != 'none'
          then: [{if: force and spell.save == 'half' and not is_evaded, harm: force // 2}, {heal: relief}]
          else:
            - {if: force, harm: force // 2 if is_half_evaded else force}
            - {heal: relief}
            - riders
            - {if: distracts and target.is_mid_spell, roll: distraction, with: {severity: difficulty}}

  spell-attack:
    let:
      ac: (target.ac_against_touch if touch else target.usual_ac) + defence_modifiers
      bonus: spell_to_hit + (missile_attack_modifier - into_melee if is_ranged else melee_attack_modifier)
      hit: roll == sure_hit or (roll != sure_miss and roll + bonus >= ac)
      foiled: *foiled
      on_decoy: *on_decoy
      lands: *lands
      confirm: >
        attack_roll if lands and roll >= spell_threat and spell.has_damage and not target.immune_to_criticals else 0
      critical: *confirmed
    succeeds: lands
    then: {roll: spell, with: {multiplier: 1 + critical}}
    else: *turned_aside

  save:
    let:
      modifier: >
        target.save_modifier + resistance_of_target
        + (target.fort_modifier if save_name in ('fort', 'con', 'death', 'paralysis', 'str')
          else target.ref_modifier if save_name in ('ref', 'dex', 'breath', 'wands') else target.will_modifier)
      total: roll + bonus + modifier

  stabilization:
    let: {roll: 1d20}
    succeeds: not has_lasting_harm and (roll == 20 or roll + con_bonus + con_shift + check_modifier + hp >= 10)
    then: {tell: is stable, removes: bleeding-out}
    else: {bleed: bleeding}

  concentration-check:
    let: {dc: 15 + 2 * spell_level, total: 1d20 + concentration_bonus}
    succeeds: total >= dc
    tells: [total, dc]

  distraction:
    about: The concentration check of a target who is disturbed, but not hurt, in the middle of a spell.
    by: target
    let: {severity: 0, dc: severity + target.casting_level, total: 1d20 + target.mid_spell_bonus}
    succeeds: total >= dc
    tells: [total, dc]
    else: counter

  concentration:
    about: The same, for a condition that has just come upon the caster.
    let: {severity: 0, dc: severity + casting_level, total: 1d20 + mid_spell_bonus}
    succeeds: total >= dc
    tells: [total, dc]
    else: {to: me, then: counter}

actions:
  # One who can do nothing stays down, unless it has only just come round.
  stand: {needs: getting_up or not cannot_act}
  stabilize: {needs: not has_no_language}         # a beast knows no first aid

pools:
  castings_left: {of: spell, uses: true}

before_cast:
  hindered:
    if: needs_focus and hindered_casting_dc > 0
    to: me
    tell: is hindered in casting
    roll: concentration-check
    with: {dc: hindered_casting_dc + spell_level}
    else: &spoiled
      to: me
      then:
        - interrupt
        # A timeline has no action to spend, and the caster would try again in the same instant.
        - {if: not ruleset.has_turns, delay: ruleset.round / 2}
        # Some phases spend the spell themselves when they are broken.
        - after: 0
          keeps: {had: castings_left}
          then: {if: castings_left == had, spend: {castings_left: 1}}
  misspoken:
    if: kind in ('spell', 'scroll') and needs_focus and spell_failure > 0 and 1d100 <= spell_failure
    then: *spoiled

triggers:
  caught-flat-footed: {when: start, then: {gives: {mark: flat-footed, lasts: next_turn_in}}, quiet: true}
  at-zero:
    when: [damaged, healed]
    if: has_no_hit_points
    then: {gives: disabled}
    quiet: true
  # Starting wounds come off after `start`.
  starts-at-zero: {when: start, then: {next_wave: true, if: has_no_hit_points, gives: disabled}, quiet: true}

marks:
  flat-footed: {changes: {off_guard: can_be_caught_out}, ends_on: action, quiet: true}
  disabled:
    pace: -1
    changes: {single_action: 1, speed: speed_halved}
    ends_on: healing
    triggers:
      strain:
        when: [attacks, casts a harmful spell]
        if: has_no_hit_points
        then: {tell: overexerts itself, bleed: 1}
        quiet: true
  bleeding-out: {every: next_turn_in, then: [{roll: stabilization}]}
  decoy-lost: {stacks: add, quiet: true}
  prone: {missile_ac: 4}
  defending: {told_as: is in total defense, melee_ac: 0, changes: {dodge_bonus: 4}}
  shielded: {told_as: "has +{amount} AC", ac: 0, about: A deflection bonus to AC.}
  blessed: {attack: 0, saves_against: {fear: 1}, about: A morale bonus to hit and against fear.}
  cursed: {told_as: "has -{amount} to hit", saves_against: {fear: -1}, about: A penalty to hit and against fear.}
  haste:
    attack: 1
    changes: {dodge_bonus: 1}
    triggers: &cancel_out
      dispelled: {when: start, if: haste and slow, then: {removes: [haste, slow]}, quiet: true}
  slow:
    attack: -1
    ac: -1
    changes: {ref_modifier: -1, single_action: 1, speed: speed_halved}
    triggers: *cancel_out

under:
  # These two have attack rolls of their own.
  splinter:
    rolls:
      strike: {needs: not is_foiled}
      save: {let: {total: roll + bonus + modifier - target.wound_penalty}}
  count-up-opposed:
    rolls:
      clash: {needs: not is_foiled}

  rounds:
    words: {step: 5-foot step}
    turns:
      order:
        - {high: initiative_roll, label: initiative}
        - high: initiative_modifier
        - lot
    terms:
      free_step_every: ruleset.round
      paced_speed: {1: "speed + min(speed, 30)", -1: speed}
      # A stride is a move action.
      strides: 1 if single_action > 0 else 2
      # A move cannot go on after the standard action, so that takes all that is left of it.
      action_movement: stride if movement == strides * stride else max(stride, movement)
      stand_movement: stride
      reloading: {by: kind, light-crossbow: 1, sling: 1, heavy-crossbow: 2, otherwise: 0}

      # A full attack. Printed attacks are final, and others come from base attack, each at 5 less.
      # A character who writes one bonus has not thereby given up its later attacks.
      has_printed_attacks: >
        written_attacks > (2 if two_weapons and has_class else 1)
        or (weapon.has_attack_bonus or block.has_attack_bonus) and not has_class
      iterative_attacks: 0 if has_printed_attacks or off_hand else min(3, max(0, base_attack - 1) // 5)
      bonus_attacks: 0            # at the best bonus
      can_add_attacks: attacks == 1 and not reloading and kind != 'natural'
      added_attacks: bonus_attacks + iterative_attacks if can_add_attacks else 0
      added_attack_penalty: 5 * max(0, attack_number - bonus_attacks)
      is_hurried: pace > 0 or extra_attacks > 0 or quality == 'speed'
      more_blows: is_hurried
      blows: 1 if single_action > 0 else routines * routine + more_blows
      is_cut_short: phase == 'attack' and (movement < stride or draws_left < 1)
      is_full_attack: attack_number > 0 and not is_cut_short
      is_single_attack: is_cut_short or phase == 'attack' and attack_number == 0 and attacks <= 1 and not haste
      draws_at_once: false
      escaping_takes_an_action: true
      provokes: shooting or action in ('stand', 'stabilize') or phase in ('handle', 'cast-and-aim')
      is_withdrawing: withdrawing == 1
    pools:
      actions_left: {about: standard action}
      quick_actions_left: {about: swift action}
      movement: {about: ft of movement (half goes with the standard action)}
    breaks:
      lose-spell: {if: needs_focus, save: 1d20 + concentration_bonus, against: 10 + damage + spell_level}
    actions:
      attack:
        phases:
          # A second attack makes it a full attack, which takes the move action too.
          full-attack: {if: blows > 1, costs: {movement: stride, draws_left: 1}, lands: 1, before: next-attack}
          next-attack: {repeat: blows - 2}
      reload-and-shoot:
        does: attack
        for: reloading
        starts_at: attack
        phases:
          reload: {costs: {movement: "min(reloading, strides) * stride"}, keeps: true}
          attack: {costs: {actions_left: 1, movement: action_movement}, lands: 1}
      charge:
        does: charge
        single: not charge_is_full_attack
        needs: >
          target.distance >= reach + 10 and target.clear_run and target.in_sight and is_in_view and cannot_charge <= 0
        to_hit: 2
        straight: true
        on_begin: {gives: {mark: charging, lasts: next_turn_in}}
        gaits: {run: speed}
        phases:
          start: {costs: {actions_left: 1, movement: strides * stride}}
          step: {step: 0, most_steps: strides * stride / 5, lands: blows if charge_is_full_attack else 1}
      withdraw:
        does: move
        order: withdraw
        on_begin: {gives: {mark: withdrawing, lasts: turn_length}}
        gaits: {run: speed}
        phases:
          start: {costs: {actions_left: 1, movement: strides * stride}}
          step: {step: 0, most_steps: strides * stride / 5}
      spell:
        # It is cast defensively, with one check, if any enemy could strike.
        on_begin:
          if: needs_focus and opportunity_attacks
          then:
            to: enemies
            within: 30
            budget: 1
            price: 1 if target.is_on_watch and target.distance <= target.reach and is_seen_by_target else 2
            then: [{to: me, tell: casts defensively}, {roll: concentration-check, else: *spoiled}]
        phases:
          cast: {costs: {movement: strides * stride if long_casting else action_movement}}
      # To aim a ray gives an opening, even if it is cast defensively. Hurt then does not spoil it.
      ray:
        like: spell
        for: spell.touch and is_ranged and not quickened
        phases:
          # The first phase pays, so that a spell which is lost as it begins has still taken the action.
          cast-and-aim: {costs: {actions_left: 1, movement: action_movement}, before: cast}
          cast: {costs: {actions_left: 0, movement: 0}}
      potion-or-scroll:
        does: use
        for: kind in ('potion', 'scroll')
        phases:
          handle: {costs: {actions_left: 1, movement: action_movement}}
      # With base attack +1 it is part of a move, which still rules out a full attack.
      draw:
        phases:
          unsheathe:
            costs:
              movement: 0 if draws_at_once or (base_attack >= 1 and single_action <= 0) else stride
              draws_left: not draws_at_once
    marks:
      charging: {ac: -2, quiet: true}
      withdrawing:
        stacks: add
        quiet: true
        triggers: {stepped: {when: moves, then: {gives: {mark: withdrawing, lasts: turn_length}}, quiet: true}}
