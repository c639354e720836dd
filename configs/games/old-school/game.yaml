# The Basic and Expert rules. Conditions and traits that few fights need are in ./extras, and gear and
# spells in ./catalog. Whatever is not changed here is as in d20.
name: old-school
game: old-school
extends: d20
content: old-school
upcasting: never
about: The Basic and Expert rules, as Old-School Essentials has them.
rounds_in_turn: 60
words: {names: {rend: hug, hold-person-group: hold person}}
credit: After the Old-School Essentials System Reference Document, by Gavin Norman.

sheet_layout:
  saves: death, wands, paralysis, breath, spells
  saves_against: 15
  descending_from: 19
  touch_ac: false
  labels:
    {shield_bonus: shield, fighter_attack: level, monster_attack: Hit Dice, vs_death: class, vs_wands: class,
     vs_paralysis: class, vs_breath: class, vs_spells: class, usual_death: Hit Dice, usual_wands: Hit Dice,
     usual_paralysis: Hit Dice, usual_breath: Hit Dice, usual_spells: Hit Dice}

# A save that needs a roll of T is played as a bonus of 15 - T, against a DC of 15.
saves:
  death: {otherwise: usual_death}
  wands: {otherwise: usual_wands}
  paralysis: {otherwise: usual_paralysis}
  breath: {otherwise: usual_breath}
  spells: {otherwise: usual_spells, usual_for: [spell, innate, scroll, rod, staff, ring, misc]}
  fort: {otherwise: usual_death}
  ref: {otherwise: usual_breath}
  will: {otherwise: usual_spells}
  str: {otherwise: usual_paralysis}
  dex: {otherwise: usual_breath}
  con: {otherwise: usual_death}
  int: {otherwise: usual_spells}
  wis: {otherwise: usual_spells}
  cha: {otherwise: usual_spells}

keys:
  weapon:
    two_handed: kind in ('two-handed', 'pole-arm', 'shortbow', 'longbow', 'light-crossbow', 'heavy-crossbow')
    bladed: >
      type in ('thrown-dagger', 'thrown-silver-dagger', 'thrown-handaxe', 'thrown-spear', 'javelin')
      or kind in ('light', 'one-handed', 'two-handed', 'pole-arm') and not type in
      ('club', 'greatclub', 'flail', 'mace', 'heavy-mace', 'morningstar', 'staff', 'quarterstaff', 'torch', 'warhammer')

options:
  variable_damage: [true, false]    # without it, every weapon that a character wields does 1d6
  invulnerabilities: [false, true]  # with it, a monster of 5 Hit Dice harms what only magic or silver can

terms:
  str_bonus: {by: str, 0-3: -3, 4-5: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16-17: 2, otherwise: 3}
  dex_bonus: {by: dex, 0-3: -3, 4-5: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16-17: 2, otherwise: 3}
  con_bonus: {by: con, 0-3: -3, 4-5: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16-17: 2, otherwise: 3}
  int_bonus: {by: int, 0-3: -3, 4-5: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16-17: 2, otherwise: 3}
  wis_bonus: {by: wis, 0-3: -3, 4-5: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16-17: 2, otherwise: 3}
  cha_bonus: {by: cha, 0-3: -3, 4-5: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16-17: 2, otherwise: 3}

  # What a stat block leaves out. One with a level and no Hit Dice fights as a fighter, and any other as a monster.
  touch_class: 10 + dex_bonus
  armor_class: touch_class + armor_bonus + shield_bonus + natural_armor
  shield_bonus: min(1, shield)
  attack_total: attack_skill + (dex_bonus if missile or spell.range > 5 else str_bonus) + magic_bonus + wielding
  attack_skill: base_attack if block.has_base_attack else fighter_attack if is_character else monster_attack
  is_character: block.has_level and not block.has_hit_dice
  fighter_attack: {by: level, 0: -1, 1-3: 0, 4-6: 2, 7-9: 5, 10-12: 7, otherwise: 9}
  monster_attack: attack_dice - 1 if attack_dice <= 8 else min(14, 3 + attack_dice // 2)
  attack_dice: block.hit_dice + (hit_dice_bonus > 0)
  damage_bonus: (str_bonus if melee else 0) + magic_bonus
  usual_death: {by: block.hit_dice, 0: 1, 1-3: 3, 4-6: 5, 7-9: 7, 10-12: 9, 13-15: 11, otherwise: 13}
  usual_wands: {by: block.hit_dice, 0: 0, 1-3: 2, 4-6: 4, 7-9: 6, 10-12: 8, 13-15: 10, 16-18: 12, otherwise: 13}
  usual_paralysis: {by: block.hit_dice, 0: -1, 1-3: 1, 4-6: 3, 7-9: 5, 10-12: 7, 13-15: 9, 16-18: 11, otherwise: 13}
  usual_breath: {by: block.hit_dice, 0: -2, 1-3: 0, 4-6: 2, 7-9: 5, 10-12: 7, 13-15: 10, 16-18: 12, otherwise: 13}
  usual_spells:
    {by: block.hit_dice, 0: -3, 1-3: -1, 4-6: 1, 7-9: 3, 10-12: 5, 13-15: 7, 16-18: 9, 19-21: 11, otherwise: 13}
  bonus_against_magic: target.wis_bonus if spell.is_magic else 0
  lesser_ward: 0                    # what a spell adds to all saves, if another adds more to some
  spell_dc: 15
  natural_dc: 15
  usual_caster_level: max(1, 2 * spell_level - 1, level if block.has_level and is_own_magic else 0)

  spell_to_hit: (spell.attack_bonus if spell.has_attack_bonus else member_to_hit) + action.to_hit
  lesser_penalties: 0               # given back, as only the worst of the spells' penalties to hit counts
  attack_modifiers: (missile_attack_modifier - for_range if missile else melee_attack_modifier) + lesser_penalties

  weapon_harm: weapon_dice + (0 if weapon.has_damage else damage_bonus) + weapon_damage_modifier
  weapon_dice: weapon.damage if variable_damage or weapon.has_damage or kind in ('natural', 'unarmed') else 1d6
  # A monster whose hit points are printed has a `level` for its Hit Dice. Unlike a character, it has morale.
  strikes_as_magic: invulnerabilities and melee and (block.has_hit_dice or block.morale > 0) and block.hit_dice >= 5
  weapon_is_enchanted: false        # by a spell

  # A weapon's `range` is its short range. Unless it says otherwise, medium is twice that and long three times.
  for_range: (-1 if target.distance <= weapon.range else 0 if target.distance <= middle_range else 1) if missile else 0
  range_increments: ceil(long_range / weapon.range) if long_range else 3
  can_use: not (missile and (engaged or 0 < long_range < target.distance))
  weapon_reach: 5
  cover_bonus: 2
  for_cover: target.cover_bonus if not melee and (target.behind_cover or target.cover_modifier or ducks) else 0

  # A written AC is final, so only a derived one loses its shield to a weapon that needs both hands.
  guard_lost: shield_bonus if back_turned or (two_handed and not ac_is_written) else 0
  back_turned: 0
  helpless_penalty: 0
  decoys: 0                         # above 0, even an attack that cannot miss strikes something else

  # Neither a ward's one point nor a halving takes the last point of damage.
  damage_taken: >
    floor(greatest_share * max(
      floor((damage - best_points) * least_share),
      least_share > 0 and (best_points == 1 or (least_share < 1 and not best_points))))

  morale_modifier: 0
  preoccupied: 0                    # above 0, it does nothing for a friend
  haste_scale: {by: pace, 1: 1/2}
  dead_at: dies_at if block.is_living else 0

rolls:
  attack:
    let:
      confirm: 0
      hit: >
        (not target.decoys and (weapon.sure or (melee and target.helplessness > 0)))
        or roll == sure_hit or (roll != sure_miss and roll + bonus >= ac)
    then:
      - if: weapon.does_harm and not (strikes_as_magic or weapon_is_enchanted)
        harm: &blow max(1, weapon_harm) - target.damage_reduction - (0 if touch else target.armor_soaked)
      - {if: weapon.does_harm and strikes_as_magic, harm: *blow, counts_as: [magic, silver]}
      - {if: weapon.does_harm and weapon_is_enchanted and not strikes_as_magic, harm: *blow, counts_as: magic}
      # A blow that cannot harm its target brings nothing with it. But fire may burn one whom no weapon can cut.
      - {if: dealt or not weapon.does_harm or target.immune_to_weapons, then: riders}

  spell:
    let:
      force: max(1, spell.damage + (weapon_damage_modifier if spell.range == 5 else 0)) if spell.has_damage else 0
    # Unlike in d20, a spell with no save does not count as a failed one, which would spoil a friend's casting.
    then:
      - to: caught
        if: spell.affects_target and not is_resisted
        else: {tell: is unaffected}
        then:
          if: spell.save == 'none'
          then: &in-full [{if: force, harm: force}, {heal: relief}, riders]
          else:
            roll: save
            with: {bonus: spell_save_bonus}
            then: [{if: force and spell.save == 'half' and not is_evaded, harm: force // 2}, {heal: relief}]
            else: *in-full

  # A spell that is delivered by hand is a melee attack.
  spell-attack:
    let:
      ac: >
        (target.ac_against_touch if touch else target.usual_ac)
        + (target.against_missiles + for_cover if spell.range > 5 else target.against_melee)
      bonus: spell_to_hit + (missile_attack_modifier if spell.range > 5 else melee_attack_modifier) + lesser_penalties
    succeeds: >
      (spell.range <= 5 and target.helplessness > 0 and not target.decoys)
      or roll == sure_hit or (roll != sure_miss and roll + bonus >= ac)

  save:
    let:
      total: >
        roll + bonus + target.save_modifier + bonus_against_magic - (target.lesser_ward if save_bonus_against else 0)
      saved: total >= dc

riders:
  slaying a sleeper: {if: bladed and dealt and target.asleep, kill: 1}

marks:
  blessed: {about: +1 to hit and to damage and morale., attack: 1, damage: 1, changes: {morale_modifier: 1}}

actions:
  wake:
    about: Slaps a sleeping friend awake.
    targets: ally
    needs: >
      not preoccupied
      and not (type_monster or type_animal or type_vermin or type_undead or type_construct or type_ooze)
    then: {if: not preoccupied, removes: asleep}
    phases: {slap: {ticks: ruleset.round}}

under:
  action-times: &first-aid {actions: {stabilize: &unless-preoccupied {needs: not preoccupied}}}
  cast-bar: *first-aid
  combat-time: *first-aid
  count-up: *first-aid
  phased: *first-aid
  splinter: *first-aid
  tccs: *first-aid
  rounds:
    round: 10000
    options:
      individual_initiative: [false, true]
      reloading: [false, true]        # a crossbow shoots every other round
    turns:
      rolled: each round
      order:
        - low: acts_last or (slow_weapon and not casting)
        - {high: 1d6 + initiative_modifier, by_side: not individual_initiative, label: initiative}
        - {low: lot, by_side: not individual_initiative}            # those who tie roll again
        - low: 1 if casting else 0 if missile_in_hand else 2        # missiles, spells and then melee
        - lot
    terms:
      initiative_modifier: >
        0 if not individual_initiative else block.initiative_bonus if block.has_initiative_bonus else dex_initiative
      dex_initiative: {by: dex, 0-3: -2, 4-8: -1, 9-12: 0, 13-17: 1, otherwise: 2}
      # One may move at the encounter rate and then attack, but not move afterward.
      strides: 1
      action_movement: movement
      routines: 1 - beat if attacks < 1 or must_reload else floor(attacks + beat / 2)
      must_reload: reloading and kind in ('light-crossbow', 'heavy-crossbow')
      blows: {1: 2 * routines * routine}
    pools:
      movement: {about: ft of movement}
      quick_actions_left: {about: ""}
    breaks:
      spoiled: {spends: true}
    rolls:
      save:
        else: {if: target.casting, interrupt: 1}
    marks:
      declaring:
        quiet: true
        triggers:
          spoiled: {when: hit, if: casting, then: interrupt, quiet: true}
      withdrawing:
        quiet: true
        triggers:
          turning-tail:
            when: moves
            if: not turned_tail
            then:
              - gives: {mark: feet-withdrawn, amount: 5, lasts: turn_length}
              # A trigger's `stride` leaves out the pace.
              - if: feet_withdrawn + 5 > (stride if haste and not slow else stride / 2)
                gives: [{mark: retreating, lasts: 1 round}, {mark: turned-tail, lasts: turn_length}]
            quiet: true
      feet-withdrawn: {stacks: add, quiet: true}
    actions:
      move:
        on_begin: {if: engaged, gives: {mark: withdrawing, lasts: turn_length}}
      defend: {needs: false}
      stabilize: *unless-preoccupied
      wake: {phases: {slap: {ticks: 0, costs: {actions_left: 1, movement: stride}}}}
      declared-spell:
        does: cast
        for: kind == 'spell'
        phases:
          declare:
            {until: own turn, costs: {actions_left: 1, movement: stride, draws_left: 1}, mark: declaring,
             on_hit: spoiled}
