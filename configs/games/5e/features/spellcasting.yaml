features:
  casts-with-int:
    about: Its spells use Int, even if another score is higher.
    group: casting ability
    wraps: {casting_bonus: int_bonus if casts_with_int else casting_bonus}
  casts-with-wis:
    about: Its spells use Wis, even if another score is higher.
    group: casting ability
    wraps: {casting_bonus: wis_bonus if casts_with_wis else casting_bonus}
  casts-with-cha:
    about: Its spells use Cha, even if another score is higher.
    group: casting ability
    wraps: {casting_bonus: cha_bonus if casts_with_cha else casting_bonus}

  # The reaction spells. Each is granted by the spell of its name.
  shield-spell:
    about: A reaction and its lowest slot give +5 AC until its next turn, and stop magic missile.
    requires: &reaction [common-terms, lowest-slot, reactions, spell-slots]
    marks:
      warded-by-shield: {harmful: false, ac: 5, quiet: true}
    wraps:
      is_resisted: is_resisted or (type in ('magic-missile', 'wand-of-magic-missile') and target.warded_by_shield)
    offers:
      shield spell:
        during: any attack
        if: >
          roll != sure_miss and roll + bonus >= ac and lowest_slot
          and not (warded_by_shield or cannot_attack or casting_barred)
        usually: roll < sure_hit and roll + bonus < ac + 5
        costs: &lowest      # the highest first, as paying one changes which is the lowest
          {reactions: 1, spell_slots_9: lowest_slot == 9, spell_slots_8: lowest_slot == 8,
           spell_slots_7: lowest_slot == 7, spell_slots_6: lowest_slot == 6, spell_slots_5: lowest_slot == 5,
           spell_slots_4: lowest_slot == 4, spell_slots_3: lowest_slot == 3, spell_slots_2: lowest_slot == 2,
           spell_slots_1: lowest_slot == 1}
        adds: {ac: 5, roll: 0}
        then: &shielded {gives: {mark: warded-by-shield, lasts: until_turn_starts}}
      shield against missiles:
        during: spell
        if: >
          type in ('magic-missile', 'wand-of-magic-missile') and lowest_slot
          and not (warded_by_shield or cannot_attack or casting_barred)
        costs: *lowest
        adds: {force: -force}
        then: *shielded

  counterspell-reaction:
    about: A reaction and a slot stop a spell within 60 ft. One of a higher level than the slot takes a check.
    requires: [casting-from-item, common-terms, lowest-slot, reactions, spell-slots]
    # An item's spell is known only once its use has begun, which is too late for the offer's first moment.
    triggers:
      watch for an item:
        when: begins an action
        of: enemies
        within: 60
        if: reactions and lowest_slot_from_3 and not (cannot_attack or target.casting) and sees_target
        then: {next_wave: true, if: target.casting_from_item, to: target, identify: 1}
        quiet: true
    terms:
      level_to_stop: target.casting_from_item - 1 if target.casting_from_item else target.casting_level
      # The lowest slot that is sure to work, or else the lowest that may.
      counter_slot: >
        3 if spell_slots_3 and level_to_stop <= 3 else 4 if spell_slots_4 and level_to_stop <= 4
        else 5 if spell_slots_5 and level_to_stop <= 5 else 6 if spell_slots_6 and level_to_stop <= 6
        else 7 if spell_slots_7 and level_to_stop <= 7 else 8 if spell_slots_8 and level_to_stop <= 8
        else 9 if spell_slots_9 else lowest_slot_from_3
    rolls:
      counterspell check:
        let: {total: check_roll + casting_bonus + unskilled_bonus, dc: 10 + level_to_stop}
        succeeds: total >= dc
        tells: [total, dc]
    offers:
      counterspell:
        when: [begins an action, has a spell identified]
        of: enemies
        within: 60
        if: >
          level_to_stop >= 0 and lowest_slot_from_3 and sees_target
          and not (cannot_attack or casting_barred or charmed_by_target)
        usually: level_to_stop >= 2
        costs: {reactions: 1}
        then:
          let: {paid: counter_slot}
          then:
            - &pays
              spend:
                {spell_slots_1: paid == 1, spell_slots_2: paid == 2, spell_slots_3: paid == 3, spell_slots_4: paid == 4,
                 spell_slots_5: paid == 5, spell_slots_6: paid == 6, spell_slots_7: paid == 7, spell_slots_8: paid == 8,
                 spell_slots_9: paid == 9}
            - if: paid >= level_to_stop
              then: &countered {to: target, counter: 1}
              else: {roll: counterspell check, then: *countered}

  hellish-rebuke-reaction:
    about: A reaction and its lowest slot burn whoever has hurt it from within 60 ft.
    requires: *reaction
    offers:
      hellish rebuke:
        when: damaged
        if: >
          lowest_slot and target.up and 0 < target.distance <= 60 and sees_target
          and not (cannot_attack or casting_barred or charmed_by_target)
        usually: not target.immune_to_fire and target.hp > 5 * lowest_slot
        costs: {reactions: 1}
        then:
          let: {paid: lowest_slot, flames: (lowest_slot + 1)d10}
          then:
            - *pays
            - to: target
              roll: save
              save: dex
              against: fire
              with: {dc: spell_dc}
              then: {if: not target.evasion, harm: flames // 2, type: fire, counts_as: spells}
              else: {harm: flames // 2 if target.evasion else flames, type: fire, counts_as: spells}

  arcane-recovery: &recovery
    about: Once a day, a short rest brings back slots of half its level in all, the highest first and none above 5th.
    requires: [recover-slots, spell-slots]
    triggers:
      arcane recovery: &recovers {when: short rest, if: recover_slots_left, then: {roll: recover-slots}}
  natural-recovery:
    <<: *recovery
    triggers: {natural recovery: *recovers}
