about: >
  The Core Rulebook's feats, but for those of spellcasters. A feat that a printed number includes changes only a term
  for a derived one, such as `attack_total` or `usual_fort`.

features:
  # Staying alive.
  toughness:
    about: One more hit point a level, and at least 3.
    changes: {bonus_hp: "max(3, level)"}
  improved-initiative:
    about: +4 to initiative.
    changes: {usual_initiative: 4}
  great-fortitude: {about: +2 to Fortitude saves., changes: {usual_fort: 2}}
  lightning-reflexes: {about: +2 to Reflex saves., changes: {usual_ref: 2}}
  iron-will: {about: +2 to Will saves., changes: {usual_will: 2}}
  # A reroll is chosen before the result is known, so it goes by the die.
  improved-great-fortitude:
    about: Once a day, it rolls a Fortitude save again.
    pools: {fort_rerolls: {most: improved_great_fortitude}}
    offers:
      Improved Great Fortitude:
        during: save
        if: save_name in ('fort', 'con', 'death', 'paralysis', 'str')
        usually: roll <= 7
        costs: {fort_rerolls: 1}
        adds: {roll: 1d20 - roll}
  improved-lightning-reflexes:
    about: Once a day, it rolls a Reflex save again.
    pools: {ref_rerolls: {most: improved_lightning_reflexes}}
    offers:
      Improved Lightning Reflexes:
        during: save
        if: save_name in ('ref', 'dex', 'breath', 'wands')
        usually: roll <= 7
        costs: {ref_rerolls: 1}
        adds: {roll: 1d20 - roll}
  improved-iron-will:
    about: Once a day, it rolls a Will save again.
    pools: {will_rerolls: {most: improved_iron_will}}
    offers:
      Improved Iron Will:
        during: save
        if: save_name not in ('fort', 'con', 'death', 'paralysis', 'str', 'ref', 'dex', 'breath', 'wands')
        usually: roll <= 7
        costs: {will_rerolls: 1}
        adds: {roll: 1d20 - roll}
  diehard:
    about: Below 0 hit points it is stable and fights on, staggered, and loses 1 for each attack or harmful spell.
    marks:
      dying-hard:
        pace: -1
        changes: {single_action: 1}
        quiet: true
        triggers:
          exertion: {when: [attacks, casts a harmful spell], if: hp < 0, then: {bleed: 1}, quiet: true}
          recovery: {when: healed, if: hp >= 0, then: {removes: dying-hard}, quiet: true}
    triggers:
      diehard:
        when: [damaged, attacks, casts a harmful spell]
        then:
          next_wave: true
          if: up and hp < 0 and not dying_hard
          then: {to: me, tell: fights on, gives: dying-hard}
        quiet: true
    wraps:
      falls_at: dead_at if diehard else falls_at
      has_no_hit_points: has_no_hit_points or diehard and hp == 0 and up and block.is_living
  dodge:
    about: +1 AC, unless it is off guard.
    changes: {touch_class: 1, dodging_ac: 0 if block.has_flat_footed_ac else 1, more_cmd: 1}
  mobility:
    about: +4 AC against the attacks of opportunity that its moves draw.
    wraps:
      situational_ac: >
        situational_ac
        + (4 if melee and target.mobility and target.moving and not (swinging or target.off_guard) else 0)
  shield-focus: {about: +1 AC with a shield., changes: {armor_class: shield > 0}}
  greater-shield-focus: {about: Another +1 AC with a shield., changes: {armor_class: shield > 0}}
  defensive-combat-training:
    about: Its CMD counts its Hit Dice in place of its base attack.
    changes: {more_cmd: "max(0, hit_dice_count - base_attack)"}
  agile-maneuvers:
    about: Its CMB may go by Dex.
    changes: {more_cmb: "0 if size_modifier >= 2 else max(0, dex_bonus - str_bonus)"}
  deflect-arrows:
    about: Once a round, it knocks aside a missile that would hit, unless it is off guard.
    pools: {deflections: {most: deflect_arrows, per_turn: true}}
    offers:
      Deflect Arrows:
        during: attack
        if: missile and lands and type not in ('rock', 'boulder') and off_guard <= 0
        costs: {deflections: 1}
        adds: {lands: -1}

  # A chosen weapon.
  weapon-focus:
    about: "+1 to hit with one weapon, as in `weapon-focus: longbow`; by default, its first."
    chooses: weapon
    changes: {attack_total: weapon_focus}
  greater-weapon-focus:
    about: Another +1 to hit with one weapon; by default, its first.
    chooses: weapon
    changes: {attack_total: greater_weapon_focus}
  weapon-specialization:
    about: +2 damage with one weapon; by default, its first.
    chooses: weapon
    changes: {damage_bonus: 2 * weapon_specialization}
  greater-weapon-specialization:
    about: Another +2 damage with one weapon; by default, its first.
    chooses: weapon
    changes: {damage_bonus: 2 * greater_weapon_specialization}
  improved-critical:
    about: One weapon threatens twice as often; by default, its first.
    chooses: weapon
    terms:
      # Printed damage shows the wider range already, and so does a range that no plain weapon has.
      has_plain_threat: >
        (has_class or not weapon.has_damage)
        and weapon.threat >= (20 if weapon.multiplier > 2 or kind in ('natural', 'unarmed') else 18)
    wraps:
      lowest_threat: >
        min(lowest_threat, 2 * weapon.threat - 21) if improved_critical and has_plain_threat else lowest_threat
  critical-focus: {about: +4 to confirm a critical hit., changes: {to_confirm: 4}}
  bleeding-critical:
    about: A critical hit with a slashing or piercing weapon makes the living bleed 2d6 more each round.
    riders:
      bleeding critical: {if: critical and dealt > 0, gives: {mark: hit-critically, lasts: 1}}
  weapon-finesse:
    about: It may use Dex to hit with a light weapon, a rapier or a touch.
    terms:
      is_finesse_weapon: >
        kind in ('light', 'unarmed', 'natural') or type in ('rapier', 'whip', 'spiked-chain', 'elven-curve-blade')
    changes:
      attack_total: max(0, dex_bonus - str_bonus) if is_finesse_weapon else 0
      usual_spell_to_hit: 0 if is_ranged else max(0, dex_bonus - str_bonus)
    wraps:
      melee_attack_modifier: >
        melee_attack_modifier
        + (dex_shift - str_shift if weapon_finesse and is_finesse_weapon and dex_bonus > str_bonus else 0)
  quick-draw:
    about: It draws a weapon at no cost.
    with_turns: {changes: {draws_at_once: 1}}
    on_a_timeline: &only_with_turns {left_out: all of it}

  # Melee.
  power-attack:
    about: In melee it gives up accuracy for damage until its next turn, when that pays against the target's AC.
    requires: [in-hand]
    order: -1                     # so that a story tells it before a rage, and that rage's effects next
    marks: {power-attacking: {changes: {power_spent: trade_penalty}, quiet: true}}
    terms: {power_spent: 0}
    offers:
      Power Attack:
        when: begins an action
        if: is_striking and not power_attacking
        usually: needs_more_harm and not 1 < faces_to_hit <= trade_penalty + min(18, harm_of_hit / in_hand_power)
        then: {gives: {mark: power-attacking, lasts: next_turn_in}}
    wraps:
      melee_attack_modifier: melee_attack_modifier - (power_spent if power_attack else 0)
      weapon_damage_modifier: >
        weapon_damage_modifier + (power_rate * power_spent if power_attack and melee and not weapon.touch else 0)
  cleave:
    about: When a single attack hits, it strikes a second enemy in reach, and is at -2 AC until its next turn.
    marks:
      cleaving: {ac: -2, quiet: true}
      cleaving-on: {quiet: true}
      cleft: {quiet: true}
    riders:
      cleave:
        if: melee and (cleaving_on if cleaving else is_single_attack and not prefers_vital_strike)
        then:
          - gives: {mark: cleft, lasts: 1}
          - next_wave: true
            then:
              to: enemies
              within: 30
              budget: 1
              price: 1 if target.distance <= reach and target.in_sight and not target.cleft else 2
              then:
                - {to: me, tell: cleaves, gives: {mark: cleaving, lasts: next_turn_in}}
                - {to: me, gives: {mark: cleaving-on, amount: cleaves_again, lasts: 1}}
                - {next_wave: true, then: strike}
    terms: {cleaves_again: false, prefers_vital_strike: false}
  great-cleave:
    about: It goes on cleaving for as long as it hits.
    requires: [cleave]
    changes: {cleaves_again: 1}
  vital-strike:
    about: A single attack, which is no charge, rolls its weapon's dice twice.
    with_turns:
      requires: [cleave]
      terms:
        vital_dice: 1
        has_two_in_reach: enemies_counted > 1
      marks: {enemies-counted: {stacks: add, quiet: true}}
      # It cannot cleave as well, so one who has both feats cleaves if it has two enemies to strike.
      triggers:
        counting-enemies:
          for: cleave
          when: begins an action
          if: action == 'attack' and not shooting
          then:
            to: enemies
            within: 30
            if: target.distance <= reach
            then: {to: me, gives: {mark: enemies-counted, lasts: 1}}
          quiet: true
      changes: {prefers_vital_strike: not has_two_in_reach}
      riders:
        vital strike:
          if: is_single_attack and not has_two_in_reach
          name: Vital Strike
          harm: times(vital_dice, weapon.damage - weapon.damage_bonus)
          type: same
    on_a_timeline: *only_with_turns
  improved-vital-strike:
    about: Vital Strike rolls the dice three times.
    with_turns: &more_vital {requires: [vital-strike], changes: {vital_dice: 1}}
    on_a_timeline: *only_with_turns
  greater-vital-strike:
    about: With Improved Vital Strike, it rolls the dice four times.
    with_turns: *more_vital
    on_a_timeline: *only_with_turns
  combat-reflexes:
    about: It adds its Dex bonus to its attacks of opportunity, and makes them while flat-footed.
    changes: {usual_openings: "max(0, dex_bonus)"}
  blind-fight:
    about: In melee it rolls a miss for concealment again.
    left_out: [its defence against the unseen, full speed while blinded]
    wraps: {is_foiled: is_foiled and not (blind_fight and melee and 1d100 > miss_chance)}
  improved-unarmed-strike:
    about: Its fists make attacks of opportunity.
    changes: {has_armed_fists: 1}
  stunning-fist:
    about: Once a round, an unarmed hit stuns for a round, unless the target makes a Fortitude save.
    requires: [in-hand]
    parameters: {daily_stuns: hit_dice_count // 4}
    terms:
      can_be_stunned: >
        block.is_living and not (type_ooze or type_plant or immune_to_criticals or immune_to_stunned or incorporeal)
    pools:
      stuns: {most: daily_stuns if stunning_fist else 0}
      stuns_this_turn: {most: stunning_fist, per_turn: true}
    marks: {stunning: {ends_on: attack, quiet: true}}
    offers:
      Stunning Fist:
        when: begins an action
        if: is_striking and (in_hand_is_fist or missile_in_hand) and not stunning
        usually: target.can_be_stunned and not target.cannot_act and target.hp > me.in_hand_harm
        costs: {stuns: 1, stuns_this_turn: 1}
        then: {gives: {mark: stunning, lasts: next_turn_in}}
    riders:
      stunning fist:
        if: stunning and kind == 'unarmed' and dealt > 0 and target.can_be_stunned
        name: Stunning Fist
        roll: save
        save: fort
        against: stunned
        with: {dc: 10 + hit_dice_count // 2 + wis_bonus + wis_shift}
        else: {gives: {mark: stunned, lasts: next_turn_in}}

  # Two weapons.
  two-weapon-fighting:
    about: It fights with its first two light or one-handed weapons, each at -2 if the second is light.
    changes:
      has_two_weapon_skill: 1
      pairs_weapons: kind in ('light', 'one-handed') and shield < 2 and (has_class or not weapon.has_attack_bonus)
    with_turns:
      wraps:
        has_printed_attacks: >
          has_printed_attacks
          and not (two_weapon_fighting and two_weapons and written_attacks == 2
            and not (weapon.has_attack_bonus or block.has_attack_bonus))
  improved-two-weapon-fighting:
    about: Its off hand strikes again, at -5.
    with_turns: &off_hand_again
      changes:
        iterative_attacks: off_hand and written_firsts == 1 and not (weapon.has_attack_bonus and has_printed_attacks)
    on_a_timeline: *only_with_turns
  greater-two-weapon-fighting:
    about: Its off hand strikes a third time, at -10.
    with_turns: *off_hand_again
    on_a_timeline: *only_with_turns
  double-slice:
    about: Its off hand adds its whole Str bonus to damage.
    changes: {damage_bonus: "max(0, str_bonus - str_bonus // 2) if off_hand else 0"}
  two-weapon-defense:
    about: +1 AC in place of a shield. It is taken to hold two weapons.
    changes: {armor_class: shield == 0}
  two-weapon-rend:
    about: Once a round, when both of its weapons hit, it does 1d10 and one and a half times its Str bonus more.
    marks:
      cut-by-main-hand: {quiet: true}
      has-rent: {quiet: true}
    riders:
      two-weapon rend:
        if: two_weapons and not has_rent
        then:
          - {if: not off_hand, gives: {mark: cut-by-main-hand, lasts: turn_length or ruleset.round}}
          - if: off_hand and target.cut_by_main_hand
            then:
              - {name: Two-Weapon Rend, harm: 1d10 + (str_bonus + str_shift) * 3 // 2, type: same}
              - {to: me, gives: {mark: has-rent, lasts: next_turn_in}}

  # Missiles.
  point-blank-shot:
    about: +1 to hit and damage with a ranged weapon within 30 ft.
    terms:
      is_point_blank: point_blank_shot and is_ranged and target.distance <= 30
    wraps:
      missile_attack_modifier: missile_attack_modifier + is_point_blank
      weapon_damage_modifier: weapon_damage_modifier + is_point_blank
  precise-shot:
    about: It has no penalty for shooting into a melee.
  improved-precise-shot:
    about: Its shots ignore cover, and any concealment short of total.
    order: 1
    wraps:
      for_cover: 0 if improved_precise_shot and is_ranged else for_cover
      miss_chance: 0 if improved_precise_shot and is_ranged and miss_chance < 50 else miss_chance
  far-shot: {about: Each range increment costs it only 1 to hit., changes: {range_penalty: -1}}
  deadly-aim:
    about: Its shots give up accuracy for damage until its next turn, when that pays against the target's AC.
    requires: [in-hand]
    marks: {aiming-to-kill: {changes: {aim_spent: trade_penalty}, quiet: true}}
    terms: {aim_spent: 0}
    offers:
      Deadly Aim:
        when: begins an action
        if: shooting and not aiming_to_kill
        usually: needs_more_harm and not 1 < faces_to_hit <= trade_penalty + min(18, harm_of_hit / 2)
        then: {gives: {mark: aiming-to-kill, lasts: next_turn_in}}
    wraps:
      missile_attack_modifier: missile_attack_modifier - (aim_spent if deadly_aim else 0)
      weapon_damage_modifier: >
        weapon_damage_modifier + (2 * aim_spent if deadly_aim and missile and not weapon.touch else 0)
  rapid-shot:
    about: A ranged full attack has one more shot, and all are at -2.
    with_turns:
      terms:
        # A printed `+13/+13/+8` has the feat in it already.
        shoots_rapidly: rapid_shot and missile and written_firsts == 1 and can_add_attacks
      changes: {bonus_attacks: shoots_rapidly}
      wraps: {missile_attack_modifier: missile_attack_modifier - (2 if shoots_rapidly and is_full_attack else 0)}
    on_a_timeline: *only_with_turns
  manyshot:
    about: The first shot of a full attack with a bow, or on a timeline of each round, has two arrows.
    riders:
      manyshot:
        if: kind in ('shortbow', 'longbow') and is_first_shot
        name: second arrow
        harm: max(1, weapon_harm) - dr_to_beat
        type: same
        counts_as: missiles       # so that damage reduction comes off it too
    with_turns:
      # Haste's shot is numbered 1 too. An agent that is only weighing the attack is not busy.
      terms: {is_first_shot: attack_number == 1 and is_full_attack and (phase == 'attack' or not busy)}
    on_a_timeline:
      terms: {is_first_shot: not has_shot}
      marks: {has-shot: {quiet: true}}
      triggers:
        first-shot:
          when: [hits, misses]
          if: missile_in_hand and not has_shot
          then: {gives: {mark: has-shot, lasts: 1 round}}
          quiet: true
  rapid-reload:
    about: It loads a light crossbow at no cost, and a heavy one with a move action.
    with_turns: {changes: {reloading: "-1 if kind in ('light-crossbow', 'heavy-crossbow') else 0"}}
    on_a_timeline: *only_with_turns

  # These change nothing in a fight, or nothing that the printed numbers lack.
  acrobatic: &skill {about: A bonus to skills.}
  alertness: *skill
  animal-affinity: *skill
  athletic: *skill
  deceitful: *skill
  deft-hands: *skill
  intimidating-prowess: *skill
  magical-aptitude: *skill
  master-craftsman: *skill
  persuasive: *skill
  self-sufficient: *skill
  skill-focus: *skill
  stealthy: *skill
  endurance: {about: It bears hardship well.}
  leadership: {about: "It has followers, who fight only if they are members too."}
  simple-weapon-proficiency: &proficiency {about: Everyone is taken to be proficient with its gear.}
  martial-weapon-proficiency: *proficiency
  exotic-weapon-proficiency: *proficiency
  light-armor-proficiency: *proficiency
  medium-armor-proficiency: *proficiency
  heavy-armor-proficiency: *proficiency
  armor-proficiency: *proficiency
  shield-proficiency: *proficiency
  tower-shield-proficiency: *proficiency
  catch-off-guard: *proficiency
  throw-anything: *proficiency
  arcane-armor-training: &no_spell_failure {about: Armor never spoils a spell here.}
  arcane-armor-mastery: *no_spell_failure
  multiattack: &printed {about: A monster's printed numbers include it.}
  multiweapon-fighting: *printed
  ability-focus: *printed
  improved-natural-armor: *printed
  improved-natural-attack: *printed

unplayed_features:
  [acrobatic-steps, arcane-strike, blinding-critical, combat-expertise, critical-mastery, dazzling-display,
   deadly-stroke, deafening-critical, disruptive, exhausting-critical, fleet, gorgons-fist, greater-disarm,
   greater-feint, greater-grapple, greater-penetrating-strike, greater-sunder, greater-trip, hover, improved-disarm,
   improved-feint, improved-grapple, improved-shield-bash, improved-sunder, improved-trip, improvised-weapon-mastery,
   lightning-stance, lunge, medusas-wrath, mounted-archery, mounted-combat, nimble-moves, penetrating-strike,
   pinpoint-targeting, ride-by-attack, run, scorpion-style, shatter-defenses, shield-master, shield-slam,
   shot-on-the-run, sickening-critical, snatch, snatch-arrows, spellbreaker, spirited-charge, staggering-critical,
   stand-still, step-up, strike-back, stunning-critical, tiring-critical, mounted-trample, unseat, whirlwind-attack,
   wingover]
