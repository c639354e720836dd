about: >
  The Core Rulebook's martial classes, as humans. Each has the scores 15, 14, 13, 12, 10 and 8, with +2 for its race and
  +1 at each fourth level, and from level 7 a belt. Hit points are the most at level 1, and then the average rounded up.

creatures:
  barbarian:
    about: Rages, and swings a greataxe with Power Attack.
    level: 1
    max_level: 12
    hp_formula: 5 + level * (7 + con_bonus) + bonus_hp
    dex: 13
    con: 14
    int: 10
    wis: 12
    cha: 8
    speed: 40
    good_fort: true
    by_level:
      str: &best_score {1: 17, 4: 18, 7: 20, 8: 21, 11: 23, 12: 24}
      armor: {1: chain-shirt, 5: {base: chain-shirt, bonus: 5}, 8: {base: mithral-breastplate, bonus: 7},
              11: {base: mithral-breastplate, bonus: 9}}
      weapons:
        1: [greataxe, javelin]
        4: [greataxe +1, javelin]
        8: [greataxe +2, javelin]
        12: [greataxe +3, javelin]
      dr: {7: 1, 10: 2}
      cloak_of_resistance: &cloak {5: 1, 8: 2, 11: 3}
      ring_of_protection: &ring {6: 1, 10: 2}
      features:
        1: [rage, power-attack, cleave]
        2: [uncanny-dodge, swift-foot]
        3: [weapon-focus]
        4: [renewed-vigor]
        5: [improved-uncanny-dodge, toughness]
        6: [quick-reflexes]
        7: [iron-will]
        8: [increased-damage-reduction: 1]
        9: [improved-critical]
        10: [increased-damage-reduction: 2]
        11: [great-cleave]
        12: [fearless-rage]

  fighter:
    about: Specializes in the greatsword, and carries a longbow.
    level: 1
    max_level: 12
    hp_formula: &d10 4 + level * (6 + con_bonus) + bonus_hp
    dex: 13
    con: 14
    int: 10
    wis: 12
    cha: 8
    good_fort: true
    by_level:
      str: *best_score
      armor: &heavy {1: scale-mail, 2: banded-mail, 4: full-plate, 5: {base: full-plate, bonus: 10},
                     9: {base: full-plate, bonus: 11}, 11: {base: full-plate, bonus: 12}}
      speed: {1: 20, 7: 30}
      weapons:
        1: [greatsword, javelin]
        4: [greatsword +1, &strong_bow {base: composite-longbow, str_rating: 4}]
        8: [greatsword +2, {<<: *strong_bow, bonus: 1}]
        12: [greatsword +3, {<<: *strong_bow, bonus: 1}]
      cloak_of_resistance: *cloak
      ring_of_protection: *ring
      features:
        1: [power-attack, cleave, weapon-focus]
        2: [bravery, improved-initiative]
        3: [armor-training, toughness]
        4: [weapon-specialization]
        5: [weapon-training, iron-will]
        6: [vital-strike]
        7: [dodge]
        8: [improved-critical]
        9: [greater-weapon-focus]
        10: [critical-focus]
        11: [improved-vital-strike]
        12: [greater-weapon-specialization]

  monk:
    about: Fights unarmed, with a flurry of blows, Stunning Fist and ki.
    level: 1
    max_level: 12
    hp_formula: &d8 3 + level * (5 + con_bonus) + bonus_hp
    dex: 13
    con: 12
    int: 10
    cha: 8
    good_fort: true
    good_ref: true
    good_will: true
    daily_stuns: level
    by_level:
      str: *best_score
      wis: {1: 14, 6: 16, 10: 18}     # with a headband
      base_attack: &three_quarters [0, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9]
      speed: {1: 30, 3: 40, 6: 50, 9: 60, 12: 70}
      # Ki strike, and from level 7 an amulet of mighty fists.
      weapons:
        1: [{base: unarmed-strike, dice: 1d6}, sling]
        4: [{base: unarmed-strike, dice: 1d8, counts_as: magic}, sling]
        7: [{base: unarmed-strike, dice: 1d8, bonus: 1, counts_as: [cold iron, silver]}, sling]
        8: [{base: unarmed-strike, dice: 1d10, bonus: 1, counts_as: [cold iron, silver]}, sling]
        10: [{base: unarmed-strike, dice: 1d10, bonus: 2, counts_as: [cold iron, silver, lawful]}, sling]
        12: [{base: unarmed-strike, dice: 2d6, bonus: 2, counts_as: [cold iron, silver, lawful]}, sling]
      cloak_of_resistance: *cloak
      ring_of_protection: {4: 1, 9: 2}
      bracers_of_armor: {5: 1, 8: 2, 11: 3}
      features:
        1: [monk-ac-bonus, flurry-of-blows, stunning-fist, improved-unarmed-strike, dodge, toughness,
            improved-initiative]
        2: [evasion, deflect-arrows]
        3: [still-mind, maneuver-training, weapon-focus]
        4: [ki-pool]
        5: [purity-of-body, extra-ki]
        6: [mobility]
        7: [wholeness-of-body, combat-reflexes]
        9: [improved-evasion, power-attack]
        10: [improved-critical]
        11: [diamond-body, iron-will]
        12: [abundant-step]

  paladin:
    about: Smites evil with a longsword, heals with a touch, and has a bond with its weapon.
    level: 1
    max_level: 12
    type: [humanoid, lawful, good]
    hp_formula: *d10
    dex: 12
    con: 13
    int: 8
    wis: 10
    speed: 20
    shield: light                     # which leaves a hand for healing and spells
    good_fort: true
    good_will: true
    spell_levels: {cure-moderate-wounds: 3, cure-serious-wounds: 4, greater-magic-weapon: 3, lesser-restoration: 1}
    by_level:
      str: *best_score
      cha: {1: 14, 6: 16, 10: 18}     # with a headband
      armor: *heavy
      weapons:
        1: [longsword, javelin]
        4: [longsword +1, javelin]
        8: [longsword +2, javelin]
        12: [longsword +3, javelin]
      caster_level: &late_caster {4: 1, 5: 2, 6: 3, 7: 4, 8: 5, 9: 6, 10: 7, 11: 8, 12: 9}
      slots: &late_slots
        4: {1: more_slots_1}
        5: {1: 1 + more_slots_1}
        7: {1: 1 + more_slots_1, 2: more_slots_2}
        8: {1: 1 + more_slots_1, 2: 1 + more_slots_2}
        9: {1: 2 + more_slots_1, 2: 1 + more_slots_2}
        10: {1: 2 + more_slots_1, 2: 1 + more_slots_2, 3: more_slots_3}
        11: {1: 2 + more_slots_1, 2: 1 + more_slots_2, 3: 1 + more_slots_3}
        12: {1: 2 + more_slots_1, 2: 2 + more_slots_2, 3: 1 + more_slots_3}
      # It spends a turn on these only while it is too far off to charge.
      spells:
        4: [{base: divine-favor, usually: &far_off nearest.distance > 2 * speed + reach}]
        7: [{base: eagles-splendor, usually: *far_off}]
        10: [{base: prayer, usually: *far_off}]
      cloak_of_resistance: *cloak
      ring_of_protection: *ring
      features:
        1: [smite-evil, power-attack, toughness]
        2: [divine-grace, lay-on-hands]
        3: [aura-of-courage, divine-health, mercy, weapon-focus]
        4: [channel-positive-energy, cha-casting]
        5: [divine-bond, extra-lay-on-hands]
        7: [shield-focus]
        8: [aura-of-resolve]
        9: [improved-critical]
        11: [aura-of-justice, critical-focus]

  ranger:
    about: An archer, whose favored enemies are the undead, then giants, then outsiders.
    level: 1
    max_level: 12
    hp_formula: *d10
    str: 14
    con: 12
    int: 10
    cha: 8
    good_fort: true
    good_ref: true
    spell_levels:
      {cure-light-wounds: 2, cure-moderate-wounds: 3, cure-serious-wounds: 4, resist-energy: 1, delay-poison: 1,
       protection-from-energy: 2, spike-growth: 2, neutralize-poison: 3}
    by_level:
      dex: *best_score
      wis: {1: 13, 9: 15}             # with a headband
      armor: &light {1: studded-leather, 2: chain-shirt, 5: {base: chain-shirt, bonus: 5},
                     7: {base: mithral-shirt, bonus: 5}, 10: {base: mithral-shirt, bonus: 7}}
      weapons:
        1: [{base: longbow, ammo: 40}, longsword]
        2: [&bow {base: composite-longbow, str_rating: 2, ammo: 60}, longsword]
        4: [{<<: *bow, bonus: 1}, longsword]
        8: [{<<: *bow, bonus: 2}, longsword +1]
        12: [{<<: *bow, bonus: 3}, longsword +1]
      favored_enemy: {1: undead +2, 5: "undead +4, giant +2", 10: "undead +4, giant +4, outsider +2"}
      caster_level: *late_caster
      slots: *late_slots
      spells:
        4: [{base: longstrider, usually: not has_missiles and nearest.distance > 4 * speed}]
        7: [{base: barkskin, usually: nearest.distance > 110}]
        10: [{base: cure-moderate-wounds, usually: target.down}]
      cloak_of_resistance: *cloak
      ring_of_protection: *ring
      features:
        1: [point-blank-shot, precise-shot]
        2: [rapid-shot]
        3: [deadly-aim, favored-terrain]
        4: [hunters-bond, wis-casting]
        5: [weapon-focus]
        6: [improved-precise-shot]
        7: [manyshot]
        9: [evasion, improved-critical]
        10: [far-shot]
        11: [quarry, toughness]

  rogue:
    about: Makes sneak attacks with a rapier or a shortbow.
    level: 1
    max_level: 12
    hp_formula: *d8
    str: 12
    con: 14
    int: 13
    wis: 10
    cha: 8
    good_ref: true
    by_level:
      dex: *best_score
      base_attack: *three_quarters
      armor: *light
      weapons:
        1: [rapier, shortbow]
        4: [rapier +1, &short_bow {base: composite-shortbow, str_rating: 1}]
        8: [rapier +2, {<<: *short_bow, bonus: 1}]
        12: [rapier +3, {<<: *short_bow, bonus: 1}]
      sneak_attack: {1: 1d6, 3: 2d6, 5: 3d6, 7: 4d6, 9: 5d6, 11: 6d6}
      cloak_of_resistance: *cloak
      ring_of_protection: *ring
      features:
        1: [weapon-finesse, improved-initiative]
        2: [evasion, weapon-focus]
        3: [dodge]
        4: [uncanny-dodge, bleeding-attack]
        5: [toughness]
        6: [combat-reflexes]
        7: [iron-will]
        8: [improved-uncanny-dodge]
        9: [mobility]
        10: [improved-evasion]
        11: [improved-critical]
        12: [great-fortitude]
