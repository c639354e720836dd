about: >
  The barbarian, fighter, monk, paladin, ranger and rogue of the System Reference Document 5.1, each with its subclass.
  Every increase goes to a score, and none to a feat. Hit points are the fixed ones.

creatures:
  barbarian:
    level: 1
    max_level: 12
    hp_formula: 5 + level * (7 + con_bonus)
    dex: 14
    int: 8
    wis: 12
    proficient_in_str: true
    proficient_in_con: true
    weapons:
      - greataxe
      # Otherwise the agent would throw where a player would close in.
      - &javelin {base: javelin, usually: target.distance > speed + 5 or not target.reachable}
    by_level:
      str: {1: 16, 4: 18, 8: 20}
      con: {1: 16, 12: 18}
      features:
        1: [rage, unarmored-defense]
        2: [reckless-attack, danger-sense]
        3: frenzy
        5: [extra-attack, fast-movement]
        6: mindless-rage
        7: feral-instinct
        9: brutal-critical
        10: intimidating-presence
        11: relentless-rage

  fighter:
    level: 1
    max_level: 12
    hp_formula: 4 + level * (6 + con_bonus)
    dex: 13
    wis: 12
    cha: 8
    proficient_in_str: true
    proficient_in_con: true
    weapons: [greatsword, *javelin]
    by_level:
      str: {1: 16, 4: 18, 6: 20}
      con: {1: 14, 8: 16, 12: 18}
      armor: &heavy-armor {1: chain-mail, 4: splint, 7: plate}
      extra_attacks: {11: 2}
      features:
        1: [great-weapon-fighting, second-wind]
        2: action-surge
        3: improved-critical
        5: extra-attack
        7: remarkable-athlete
        9: indomitable
        10: defense

  monk:
    level: 1
    max_level: 12
    hp_formula: 3 + level * (5 + con_bonus)
    str: 12
    con: 14
    cha: 8
    proficient_in_str: true
    proficient_in_dex: true
    unarmored_with_wis: true
    weapons: [{base: two-handed-quarterstaff, name: quarterstaff}, {<<: *javelin, base: dart}]
    by_level:
      dex: {1: 16, 4: 18, 8: 20}
      wis: {1: 16, 12: 18}
      features:
        1: [martial-arts, unarmored-defense]
        2: [ki, flurry-of-blows, patient-defense, step-of-the-wind, unarmored-movement]
        3: [deflect-missiles, open-hand-technique]
        5: [extra-attack, stunning-strike]
        6: [ki-empowered-strikes, wholeness-of-body]
        7: [evasion, stillness-of-mind]
        10: purity-of-body
        11: tranquility

  paladin:
    level: 1
    max_level: 12
    hp_formula: 4 + level * (6 + con_bonus)
    con: 14
    int: 8
    wis: 12
    proficient_in_wis: true
    proficient_in_cha: true
    shield: true
    weapons: [longsword, *javelin]
    rules:
      # One who is given a greatsword or a bow leaves the shield behind.
      shield_bonus: >
        2 if shield and block.first_weapon not in ('two-handed', 'pole-arm', 'shortbow', 'longbow', 'heavy-crossbow')
        else 0
    by_level:
      str: {1: 16, 4: 18, 12: 20}
      cha: {1: 14, 8: 16}
      armor: *heavy-armor
      slots: &half-caster
        {2: {1: 2}, 3: {1: 3}, 5: {1: 4, 2: 2}, 7: {1: 4, 2: 3}, 9: {1: 4, 2: 3, 3: 2}, 11: {1: 4, 2: 3, 3: 3}}
      spells:
        2:
          - {base: bless, usually: allies >= 3 and nearest.distance > speed + reach}     # while it cannot yet strike
          - {base: cure-wounds, usually: target.down and not healing_pool}
      features:
        1: lay-on-hands
        2: [casts-with-cha, defense, divine-smite]
        3: [divine-health, sacred-weapon, turn-the-unholy]
        5: extra-attack
        6: aura-of-protection
        7: aura-of-devotion
        10: aura-of-courage
        11: improved-divine-smite

  ranger:
    level: 1
    max_level: 12
    hp_formula: 4 + level * (6 + con_bonus)
    str: 12
    con: 14
    cha: 8
    proficient_in_str: true
    proficient_in_dex: true
    weapons: [{base: longbow, ammo: 40}, shortsword]
    by_level:
      dex: {1: 16, 4: 18, 8: 20}
      wis: {1: 14, 12: 16}
      armor: &light-armor {1: leather, 3: studded-leather}
      slots: *half-caster
      spells: {2: [hunters-mark, {base: cure-wounds, usually: target.hp <= target.max_hp / 3}]}
      features:
        2: [archery, casts-with-wis]
        3: colossus-slayer
        5: extra-attack
        7: multiattack-defense
        11: volley

  rogue:
    level: 1
    max_level: 12
    hp_formula: 3 + level * (5 + con_bonus)
    str: 8
    int: 13
    wis: 12
    proficient_in_dex: true
    proficient_in_int: true
    weapons: [rapier, shortbow]
    by_level:
      dex: {1: 16, 4: 18, 8: 20}
      con: {1: 14, 10: 16, 12: 18}
      armor: *light-armor
      features:
        1: sneak-attack
        2: cunning-action
        5: uncanny-dodge
        7: evasion
