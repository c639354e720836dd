features:
  divine-channels:
    about: The uses of a cleric's Channel Divinity, which are one between rests and two from level 6.
    pools:
      channels: {most: 1 + (level >= 6) if turn_undead or preserve_life else 0, restored_by: short rest}
  turn-undead:
    about: With Channel Divinity, the undead within 30 ft who fail a Wis save flee for a minute or until damaged.
    requires: [divine-channels]
    spells:
      - name: turn undead
        kind: innate
        uses: unlimited
        costs: {channels: 1}
        range: 0
        area: 30
        targets: 99
        affects: undead
        harmful: true
        save: wis negates
        damage_type: turned
        then:
          if: destroy_undead and target.challenge <= (2 if level >= 11 else 1 if level >= 8 else 1/2)
          then: [{tell: is destroyed}, kill]
          else: {gives: {mark: turned, lasts: 10 rounds, ends_on: damage}}
  destroy-undead:
    about: Turn Undead destroys those of challenge 1/2 or less; of 1 from level 8, and of 2 from level 11.
  preserve-life:
    about: With Channel Divinity, it shares five hit points a level among friends within 30 ft, up to half their own.
    requires: [divine-channels, out-of-reach]
    terms:
      life_lacking: max(0, target.max_hp // 2 - target.hp)
    spells:
      - name: preserve life
        kind: innate
        uses: unlimited
        costs: {channels: 1}
        range: 30
        spares: [undead, construct]
        needs: life_lacking
        usually: 4 * target.hp <= target.max_hp
        # Agents weigh it on a stand-in who is unhurt.
        healing: min(5 * level, life_lacking if target.hp < target.max_hp else target.max_hp // 3)
        then:
          let: {rest: 5 * level - life_lacking}
          if: rest > 0 and not out_of_reach
          then:
            next_wave: true       # by then the first lacks nothing
            then:
              to: allies
              within: 30
              budget: rest
              price: >
                1000000 if target.type_undead or target.type_construct or target.out_of_reach else life_lacking
              heal: life_lacking
  disciple-of-life:
    about: Its healing spells restore 2 + their level more.
    requires: [bonus-healing]
    changes: {bonus_healing: 2 + spell_level}
  blessed-healer:
    about: It regains 2 + the spell's level when it heals another with a spell.
    requires: [bonus-healing]
    changes: {own_bonus_healing: 2 + spell_level}
  divine-strike:
    about: Once in each of its turns, a hit with a weapon does 1d8 more radiant damage.
    requires: [dice-factor, one-turn, taking-turn]
    marks:
      divine-strike-used: {quiet: true}
    riders:
      divine strike:
        if: taking_turn and not divine_strike_used
        name: divine strike
        harm: more_dice(dice_factor, 1d8)
        type: radiant
        then: {to: me, gives: {mark: divine-strike-used, lasts: one_turn}}
