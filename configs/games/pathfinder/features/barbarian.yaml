about: Rage and its powers.

features:
  rage:
    about: >
      As it attacks in melee it gains Str, Con and Will at -2 AC, and is fatigued afterwards. A beast rages once it is
      hurt.
    requires: [in-hand]
    parameters: {daily_rage: 2 + 2 * hit_dice_count + con_bonus}
    terms:
      rages_at_will: rage and (has_class or type_humanoid)
      rage_bonus: 2 if hit_dice_count < 11 else 3 if hit_dice_count < 20 else 4
      can_rage: not (raging or fatigued or exhausted)
      # For the rage powers to add to.
      rage_speed: 0
      rage_openings: 0
      rage_dr: 0
      rage_courage: 0
    pools:
      rage_rounds: {most: daily_rage if rages_at_will else 0}
    marks:
      raging:
        ac: -2
        forbids: spells
        changes:
          {str_shift: rage_bonus, con_shift: rage_bonus, speed: rage_speed, attacks_of_opportunity: rage_openings,
           damage_reduction: rage_dr}
        triggers:
          rage:
            when: start
            then: [{wither: -rage_bonus * hit_dice_count}, {heal: rage_bonus * hit_dice_count}]
            quiet: true
          raging-on:
            every: next_turn_in
            then:
              if: rage_rounds > 0 and enemies > 0 and not helpless
              then: {spend: {rage_rounds: 1}, gives: rounds-raged}
              else: {removes: raging}
            quiet: true
          unconscious: {when: falls, then: {tell: stops raging, removes: raging}, quiet: true}
          spent:
            when: ends
            then:
              - {bleed: rage_bonus * hit_dice_count, wither: rage_bonus * hit_dice_count}
              - removes: [rounds-raged, undaunted]
              - gives: {mark: fatigued, lasts: 2 * rounds_raged * ruleset.round}
            quiet: true
      rounds-raged: {stacks: add, quiet: true}
      undaunted: {immune: [shaken, frightened], quiet: true}
      furious: {melee_attack: rage, damage: rage, ac: -2, changes: {save_modifier: rage}}
    offers:
      rage:
        for: rages_at_will
        when: begins an action
        if: is_striking and can_rage
        costs: {rage_rounds: 1}
        then: {gives: [raging, rounds-raged, {mark: undaunted, amount: rage_courage}]}
    triggers:
      fury:
        {for: not rages_at_will, when: damaged, if: not (cannot_act or furious), then: {gives: furious}, quiet: true}
    wraps:
      will_modifier: will_modifier + (max(0, rage_bonus - morale_to_saves) if raging else 0)
    with_turns:
      offers:
        rage:
          when: [begins a turn, begins an action]
          if: (is_striking or not busy) and can_rage
          usually: is_striking or nearest.distance <= 2 * speed and not missile_in_hand
  greater-rage: {about: "Rage gives +6 Str and Con, as it does by itself from level 11."}
  extra-rage: {about: Six more rounds of rage a day., requires: [rage], changes: {daily_rage: 6}}
  improved-uncanny-dodge: {about: "It cannot be flanked, even by a far better rogue.", immune: flanking}
  fast-movement: {about: Its `speed` includes this.}
  trap-sense: {about: It is wary of traps.}

  swift-foot:
    about: It is 5 ft faster in a rage.
    requires: [rage]
    changes: {rage_speed: 5 * swift_foot}
  quick-reflexes:
    about: It has one more attack of opportunity in a rage.
    requires: [rage]
    changes: {rage_openings: 1}
  increased-damage-reduction:
    about: Its damage reduction is so much higher in a rage.
    requires: [rage]
    changes: {rage_dr: increased_damage_reduction}
  renewed-vigor:
    about: Once a day in a rage, it heals itself with a standard action.
    requires: [rage]
    spells:
      {name: renewed vigor, kind: innate, range: 0, needs: raging,
       healing: "(max(1, level // 4))d8 + con_bonus + con_shift"}
  fearless-rage:
    about: It cannot be shaken or frightened in a rage.
    requires: [rage]
    changes: {rage_courage: 1}

unplayed_features:
  [animal-fury, clear-mind, guarded-stance, internal-fortitude, intimidating-glare, knockback, mighty-swing,
   moment-of-clarity, no-escape, powerful-blow, rolling-dodge, roused-anger, strength-surge, superstition,
   surprise-accuracy, terrifying-howl, unexpected-strike]
