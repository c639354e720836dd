# The default game: one blend of d20 editions. The timing systems' sources give timing only, so all
# of this is our ruling. A ruleset is laid over it, and adds a tick and its actions. Rules that few
# fights need, such as most conditions and the traits of monsters, are in ./extras.
name: d20
game: d20
extends: base
extras: true
upcasting: spare slots
about: One d20 core for attacks, armor, dying and conditions.

sheet:
  str: ability score
  dex: ability score
  con: ability score
  int: ability score
  wis: ability score
  cha: ability score
  base_attack: {same_as: level, about: "By default, its level", names: {written: block.has_base_attack}}
  caster_level:
    about: By default, its level
    form: rating
    names: {value: block.caster_level, written: block.has_caster_level}
  initiative_bonus:
    about: By default, its Dex bonus
    names: {value: block.initiative_bonus, written: block.has_initiative_bonus}
  natural_armor: rating
  ac:
    about: Ascending and final; derived if left out
    form: armor class
    names: {value: block.ac, written: block.has_ac}
  descending_ac:
    about: In place of `ac`, where lower is better
    form: descending armor class
    instead_of: ac
    names: {value: block.descending_ac, written: block.has_descending_ac}
  touch_ac:
    form: armor class
    names: {value: block.touch_ac, written: block.has_touch_ac}
  flat_footed_ac:
    form: armor class
    names: {value: block.flat_footed_ac, written: block.has_flat_footed_ac}
  thac0:
    form: thac0
    instead_of: attack_bonus
    names: {value: block.thac0, written: block.has_thac0}
  cmb:
    about: Its bonus to trip and grab; derived if left out
    form: maneuver bonus
    names:
      value: block.cmb
      written: block.has_cmb
      trip: block.cmb_more_to_trip
      grapple: block.cmb_more_to_grapple
      has_grapple: block.has_cmb_to_grapple
  cmd:
    about: What it takes to trip or grab it; derived if left out
    form: maneuver defence
    names: {value: block.cmd, written: block.has_cmd, trip: block.cmd_more_against_trip, grapple: block.cmd_more_against_grapple}
  morale:
    about: 9, on 2d6; or `13 on 2d10`. By default it never breaks
    form: morale
    names: {value: block.morale, roll: block.morale_roll, can_fail: block.has_morale}
  spell_resistance:
    about: 14, 25% or advantage
    form: spell resistance
    names: {value: block.spell_resistance, percent: block.spell_resistance_percent, advantage: block.spell_resistance_advantage}
  fast_healing:
    about: Hit points a round, while it is up
    form: rating
    names: {value: block.fast_healing, written: block.has_fast_healing}
  regeneration:
    about: Hit points a round, or a mapping with `hp`, `stopped_by` and `rises`
    fields:
      hp: {form: count, names: {value: block.regeneration}}
      stopped_by: {form: words, names: {value: block.stopped_by}}
      rises: {form: flag, names: {value: block.rises}}

sheet_layout:
  damage: weapon_harm
  dc: difficulty
  saves: fort, ref, will
  defences: immune, resist, vulnerable, dr, spell_resistance, regeneration
  amounts: {sneak-attack: sneak_attack}
  labels:
    {int_bonus: Int, wis_bonus: Wis, cha_bonus: Cha, size_modifier: size, two_hands_damage: Str (two hands),
     bow_rating: Str (the bow's rating), for_two_weapons: two weapons,
     block.ac: written, thac0_of_no_bonus: THAC0 of no bonus}

# The immunities that `immune: undead traits` and its like stand for.
types:
  undead: [mind, poison, asleep, paralyzed, stunned, fatigued, drain, death]
  construct: [mind, poison, asleep, paralyzed, stunned, fatigued, drain, death]
  plant: [mind, poison, asleep, paralyzed, stunned]
  ooze: [mind, poison, asleep, paralyzed, stunned, criticals]
  elemental: [poison, asleep, paralyzed, stunned, criticals]
  vermin: [mind]
  swarm: [criticals, prone, grappled]
  dragon: [asleep, paralyzed]

# A creature that lacks a save uses the first of its `or_else` that it has. A spell that names no
# save gets the one that is `usual_for` its kind, or else for its outcome.
saves:
  fort: {or_else: [con, death, str]}
  ref: {or_else: [dex, breath], usual_for: half}
  will: {or_else: [wis, spells], usual_for: [negates, none]}
  str: {or_else: [fort, paralysis]}
  dex: {or_else: [ref, breath]}
  con: {or_else: [fort, death]}
  int: {or_else: [will, spells]}
  wis: {or_else: [will, spells]}
  cha: {or_else: [will, spells]}
  death: {or_else: [fort, con]}
  wands: {or_else: [ref, dex], usual_for: wand}
  paralysis: {or_else: [fort, con]}
  breath: {or_else: [ref, dex], usual_for: breath}
  spells: {or_else: [will, wis]}

# The immunities that stop a rider with one of these keys.
rider_keys:
  drain: {type: drain}
  kills: {type: death}
  hold: {type: grappled}

options:
  flight: [false, true]           # missiles and spells with a `flight_speed` take time to arrive

terms:
  str_bonus: floor((str - 10) / 2)
  dex_bonus: floor((dex - 10) / 2)
  con_bonus: floor((con - 10) / 2)
  int_bonus: floor((int - 10) / 2)
  wis_bonus: floor((wis - 10) / 2)
  cha_bonus: floor((cha - 10) / 2)
  casting_bonus: max(int_bonus, wis_bonus, cha_bonus)

  block.is_living: not (block.is_undead or block.is_construct)
  block.is_old_school: block.has_thac0 or block.has_hit_dice or block.has_save_targets

  # What a stat block leaves out.
  size_modifier:
    {by: size, fine: 8, diminutive: 4, tiny: 2, small: 1, medium: 0, large: -1, huge: -2, giant: -4, colossal: -8}
  touch_class: 10 + min(dex_bonus, max_dex) + size_modifier
  armor_class: touch_class + armor_bonus + shield + natural_armor
  attack_total: >
    base_attack + (dex_bonus if missile else str_bonus) + size_modifier + magic_bonus + wielding - for_two_weapons
  for_two_weapons: 2 * two_weapons
  wielding: 0
  thac0_of_no_bonus: 19
  damage_bonus: (min(str_bonus, floor(str_bonus / 2)) if off_hand else strength_damage) + magic_bonus
  strength_damage:
    by: kind
    two-handed: two_hands_damage
    pole-arm: two_hands_damage
    shortbow: min(str_bonus, bow_rating)
    longbow: min(str_bonus, bow_rating)
    light-crossbow: 0
    heavy-crossbow: 0
    otherwise: str_bonus
  two_hands_damage: max(str_bonus, floor(str_bonus * 3 / 2))
  spell_dc: 15 if block.is_old_school else 10 + spell_level + casting_bonus
  rider_dc: difficulty if kind != 'none' and not (melee or missile) else natural_dc
  natural_dc: 15 if block.is_old_school else 10 + block.hit_dice // 2 + con_bonus
  caster_level: spell.caster_level if spell.caster_level else block.caster_level if block.has_caster_level and is_own_magic else usual_caster_level
  usual_caster_level: max(2 * spell_level - 1, level if block.has_level and is_own_magic else 5)
  is_own_magic: kind in ('spell', 'innate', 'breath')
  initiative_roll: 1d20 + (block.initiative_bonus if block.has_initiative_bonus else dex_bonus)

  # What a stat block does say is final.
  ac_is_written: block.has_ac or block.has_descending_ac
  written_ac: block.ac if block.has_ac else thac0_of_no_bonus - block.descending_ac
  full_ac: written_ac if ac_is_written else armor_class
  worn_armor: max(0, full_ac - block.touch_ac) if block.has_touch_ac else armor_to_pierce
  armor_soaked: worn_armor if armor_soaks else 0
  usual_ac: full_ac - armor_soaked
  # With an AC and no armor, nothing says how much of it a touch ignores.
  ac_lost_to_touch: 0 if ac_is_written and not worn_armor else armor_class - touch_class
  ac_against_touch: usual_ac if armor_soaked else block.touch_ac if block.has_touch_ac else full_ac - ac_lost_to_touch
  member_to_hit: >
    block.attack_bonus if block.has_attack_bonus else thac0_of_no_bonus - block.thac0 if block.has_thac0 else attack_total
  weapon_to_hit: (weapon.attack_bonus if weapon.has_attack_bonus else member_to_hit) + action.to_hit
  weapon_harm: weapon.damage + (0 if weapon.has_damage else damage_bonus) + weapon_damage_modifier
  damage_reduction: block.dr
  difficulty: spell.dc if spell.has_dc else spell_dc

  # Dice.
  attack_roll: 1d20
  saving_die: save_roll           # for saves alone, and not for a check to keep casting

  # Attacks.
  criticals: false
  sure_hit: 20                    # the rolls that hit and miss, whatever the AC
  sure_miss: 1
  armor_to_pierce: max(armor_bonus, natural_armor)
  penetration: -1                 # the most armor that a weapon ignores
  armor_soaks: false              # armor is damage reduction, in place of AC
  range_penalty: 2                # for each increment past the first
  cover_bonus: 4
  for_range: range_penalty * (max(0, target.distance - 1) // weapon.range) if missile else 0
  attack_modifiers: missile_attack_modifier - for_range if missile else melee_attack_modifier
  for_cover: target.cover_bonus if target.behind_cover or target.cover_modifier or ducks else 0
  ducks: missile and target.ducking and target.sheltered
  dodging_ac: max(0, full_ac - block.flat_footed_ac if block.has_flat_footed_ac else min(dex_bonus, max_dex))
  guard_lost: dodging_ac + shield if helplessness else dodging_ac if off_guard > 0 else 0
  against_missiles: missile_ac_modifier - guard_lost
  against_melee: melee_ac_modifier - guard_lost - (helpless_penalty if helplessness else 0)
  helpless_penalty: 4
  defence_modifiers: (target.against_missiles if missile else target.against_melee) + for_cover
  ac_to_beat: target.ac_against_touch if weapon.touch else target.usual_ac

  # Spells.
  spell_to_hit: >
    (spell.attack_bonus if spell.has_attack_bonus else base_attack + dex_bonus + size_modifier) + action.to_hit
  spell_save_bonus: spell.target_save
  is_resisted: false
  is_evaded: false

  # Dying.
  bleeding: 1                     # hit points a round
  dead_at: -10 if block.is_living else 0
  seared_dies_at: 0               # for one that regenerates, while that is stopped

  escaping_takes_an_action: false

rolls:
  attack:
    counts_as: attack
    let:
      touch: weapon.touch or target.worn_armor <= penetration
      ac: (target.ac_against_touch if touch else target.usual_ac) + defence_modifiers
      bonus: weapon_to_hit + attack_modifiers
      roll: attack_roll
      hit: weapon.sure or roll == sure_hit or (roll != sure_miss and roll + bonus >= ac)
      confirm: attack_roll if criticals and hit and roll >= weapon.threat and not target.immune_to_criticals else 0
      critical: confirm == 20 or (confirm > 1 and confirm + bonus >= ac)
    succeeds: hit
    then:
      - if: weapon.does_harm
        harm: >
          max(1, times(weapon.multiplier if critical else 1, weapon_harm))
          - target.damage_reduction - (0 if touch else target.armor_soaked)
      - riders

  spell:
    let:
      force: max(1, spell.damage) if spell.has_damage else 0
      relief: max(0, spell.healing)
    then:
      - to: caught
        if: spell.affects_target and not is_resisted
        else: {tell: is unaffected}
        then:
          roll: save
          with: {bonus: spell_save_bonus}
          needs: spell.save != 'none'
          then: [{if: force and spell.save == 'half' and not is_evaded, harm: force // 2}, {heal: relief}]
          else: [{if: force, harm: force}, {heal: relief}, riders]

  spell-attack:
    counts_as: attack
    let:
      touch: spell.touch
      ac: (target.ac_against_touch if touch else target.usual_ac) + target.against_missiles + for_cover
      bonus: spell_to_hit + missile_attack_modifier
      roll: attack_roll
    succeeds: roll == sure_hit or (roll != sure_miss and roll + bonus >= ac)
    then: {roll: spell}

  save:
    counts_as: save
    by: target
    needs: target.up
    let:
      dc: difficulty
      bonus: target.save
      roll: max(saving_die, saving_die) if save_advantage_against else saving_die
      total: roll + bonus + target.save_modifier
      saved: roll == 20 or (roll != 1 and total >= dc)
    succeeds: saved

triggers:
  start-bleeding: {when: [falls, damaged while down], for: bleeding, then: {gives: bleeding-out}, quiet: true}
  come-round: {when: gets up, then: {gives: [prone, getting-up]}, quiet: true}

marks:
  bleeding-out: {every: 1 round, then: {bleed: bleeding}, ends_on: [healing, stabilize], quiet: true}
  getting-up: {forbids: everything, ends_on: stand, quiet: true}
  prone: {melee_attack: -4, melee_ac: -4, forbids: move, ends_on: stand}
  asleep: {helpless: true, ends_on: damage, type: mind}
  held: {helpless: true, type: [mind, paralysis]}
  shielded: {told_as: "has +{amount} AC", ac: 1, about: A bonus to AC.}
  blessed: {attack: 1, about: A bonus to hit.}
  cursed: {attack: -1, about: A penalty to hit.}
