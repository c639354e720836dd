about: The barbarian, on the Path of the Berserker.

features:
  rage:
    about: A bonus action, for a minute of more melee damage and half damage from weapons.
    requires: [escape-roll, frenzy, mindless-rage]
    terms:
      rage_damage: 3 if level >= 9 else 2
      uses_str_in_melee: melee and weapon_ability == str_bonus
    pools:
      rages: {most: (2 + (level >= 3) + (level >= 6) + (level >= 12)) if rage else 0}
    spells:
      - name: rage
        kind: innate
        level: 0
        range: 0
        quickened: true
        uses: unlimited
        costs: {rages: 1}
        needs: not raging and armor_weight != 'heavy'
        usually: hurt_this_round or nearest.distance <= speed + reach   # or it would lapse at once
        harmful: false
        condition: raging
        duration: 10 rounds
    wraps:
      weapon_damage_modifier: weapon_damage_modifier + (rage_damage if rage and uses_str_in_melee and raging else 0)
    marks:
      raging:
        harmful: false
        resist: [bludgeoning, piercing, slashing]
        changes: {str_save_advantage: 1, escape_advantage: 1}
        forbids: spells
        triggers:
          rage begins:
            when: start
            then:
              - gives: {mark: rage-kept-up, lasts: until_turn_ends if hurt_this_round else one_turn}
              - if: mindless_rage
                gives: {mark: mindless, lasts: 10 rounds}
                removes: [charmed, frightened, terrified]
            quiet: true
          rage goes on:
            when: [hits, misses, damaged]
            then: {gives: {mark: rage-kept-up, lasts: until_turn_ends}}
            quiet: true
          rage is cut short: {when: falls, then: {to: me, removes: raging}, quiet: true}
          rage ends:
            when: ends
            then: [{to: me, removes: [frenzied, mindless]}, {if: frenzied, to: me, gives: exhaustion}]
            quiet: true
      rage-kept-up:
        quiet: true
        triggers:
          rage lapses: {when: ends, if: raging and not rage_kept_up, then: {removes: raging}, quiet: true}

  reckless-attack:
    about: It may take advantage on its turn's melee attacks, and give advantage to its attackers until its next turn.
    requires: [common-terms, rage]
    offers:
      reckless attack:
        when: begins an action
        if: swinging and not reckless_swings
        usually: hp > max_hp / (4 if raging else 2) and not (target.grants_advantage or target.prone or target.helpless)
        then: {to: me, gives: [{mark: reckless-swings, lasts: one_turn}, {mark: wide-open, lasts: next_turn_in}]}
    wraps:
      advantage: advantage + (reckless_attack and uses_str_in_melee and reckless_swings)
    marks:
      reckless-swings: {quiet: true}
      wide-open: {changes: {grants_advantage: 1}, quiet: true}

  danger-sense:
    about: Advantage on Dex saves, unless it is blind or deaf or cannot act.
    requires: [common-terms, deafened]
    wraps:
      dex_save_advantage: dex_save_advantage + (danger_sense and not (sightless or deafened or cannot_act))

  frenzy:
    about: In a rage it may attack as a bonus action on each later turn, for a level of exhaustion afterwards.
    requires: [rage, exhaustion]
    offers:
      frenzy:
        when: begins a turn
        if: raging and not frenzied
        usually: not (exhaustion or cannot_attack) and nearest.distance <= speed + reach
        then: {gives: {mark: frenzied, lasts: 10 rounds}}   # with a time limit, it outlasts the fight as the rage does
    marks:
      frenzied: {quiet: true}
    with_turns:
      spells:
        - {name: frenzied attack, kind: innate, level: 0, range: 5, quickened: true, uses: unlimited, harmful: true,
           needs: frenzied and not missile_in_hand, usually: not actions_left, then: strike}
    on_a_timeline:
      requires: [rage, exhaustion, bonus-attacks]
      offers:
        frenzied attack: {when: attacks, if: frenzied and target.up and not missile_in_hand, costs: {bonus_attacks: 1},
                          then: strike}

  fast-movement:
    about: 10 ft more speed, except in heavy armor.
    changes: {speed: 0 if armor_weight == 'heavy' else 10}

  mindless-rage:
    about: In a rage it cannot be charmed or frightened.
    requires: [rage, charmed, frightened, terrified]
    marks:
      mindless: {immune: [charmed, frightened], quiet: true}
    left_out: the return of an earlier charm or fear when the rage ends

  feral-instinct:
    about: Advantage on initiative.
    wraps:
      initiative_roll: max(initiative_roll, initiative_roll) if feral_instinct else initiative_roll
    left_out: acting when surprised

  brutal-critical:
    about: One more weapon die on a critical hit in melee.
    changes: {critical_dice: melee}

  relentless-rage:
    about: In a rage, a Con save leaves it 1 hit point in place of 0. The DC is 10, and 5 more each time.
    requires: [rage]
    pools:
      relentless_saves: {most: 10 if relentless_rage else 0, restored_by: short rest}
    # It stays on its feet below 0 for as long as the save takes.
    wraps:
      falls_at: -1000000 if relentless_rage and raging else falls_at
    triggers:
      relentless rage:
        when: damaged
        if: up and raging and hp <= 0
        quiet: true
        then:
          if: hp <= -max_hp
          then: {to: me, removes: raging}
          else:
            to: allies            # within 0 ft there is only itself, which is then the `target` that saves
            within: 0
            roll: save
            save: con
            with: {dc: 10 + 5 * (10 - relentless_saves)}
            spend: {relentless_saves: 1}
            then:
              - tell: refuses to fall
              # A condition that bars healing gives way in this wave.
              - {if: immune_to_healing, then: {next_wave: true, heal: 1 - hp}, else: {heal: 1 - hp}}
            else: {removes: raging}

unplayed_features: [intimidating-presence]
