about: >
  The six classes of the System Reference Document 5.1 that live by their spells, each with its subclass. Scores are the
  standard array with a human's +1 to each, and hit points are the fixed ones.

creatures:
  bard:
    about: A bard of the College of Lore.
    level: 1
    max_level: 12
    hp_formula: &d8 3 + level * (5 + con_bonus)
    str: 9
    con: 14
    int: 11
    wis: 13
    proficient_in_dex: true
    proficient_in_cha: true
    weapons: rapier
    by_level:
      cha: &first {1: 16, 4: 18, 8: 20}
      dex: &second {1: 15, 12: 17}
      armor: &light {1: leather, 3: studded-leather}
      slots: &slots
        1: {1: 2}
        2: {1: 3}
        3: {1: 4, 2: 2}
        4: {1: 4, 2: 3}
        5: {1: 4, 2: 3, 3: 2}
        6: {1: 4, 2: 3, 3: 3}
        7: {1: 4, 2: 3, 3: 3, 4: 1}
        8: {1: 4, 2: 3, 3: 3, 4: 2}
        9: {1: 4, 2: 3, 3: 3, 4: 3, 5: 1}
        10: {1: 4, 2: 3, 3: 3, 4: 3, 5: 2}
        11: {1: 4, 2: 3, 3: 3, 4: 3, 5: 2, 6: 1}
      spells:
        1: [vicious-mockery, healing-word, faerie-fire, &wave {base: thunderwave, usually: target.distance <= 20}]
        3: [shatter, hold-person]
        6: [fireball, counterspell]       # magical secrets, as is cone of cold
        9: [hold-monster, mass-cure-wounds]
        10: cone-of-cold
      features:
        1: [casts-with-cha, bardic-inspiration]
        2: [jack-of-all-trades, song-of-rest]
        3: cutting-words
        5: font-of-inspiration
        6: countercharm

  cleric:
    about: A cleric of the Life domain.
    level: 1
    max_level: 12
    hp_formula: *d8
    dex: 11
    con: 14
    int: 9
    cha: 13
    proficient_in_wis: true
    proficient_in_cha: true
    shield: true
    weapons: mace
    by_level:
      wis: *first
      str: *second
      armor: {1: chain-mail, 5: splint, 9: plate}
      slots: *slots
      spells:
        1:
          - sacred-flame
          # A spell of a level would rule out healing word for the turn. Up close, spirit guardians beats bless.
          - {base: bless, usually: not (allies_down or (level >= 5 and nearest.distance <= 15))}
          - {base: guiding-bolt, usually: not allies_down}
          - cure-wounds
          - healing-word
        3: spiritual-weapon
        5: [spirit-guardians, mass-healing-word]
        9: [flame-strike, mass-cure-wounds]
        11: heal
      features:
        1: [casts-with-wis, disciple-of-life]
        2: [turn-undead, preserve-life]
        5: destroy-undead
        6: blessed-healer
        8: divine-strike

  druid:
    about: A druid of the Circle of the Land, from the mountains.
    level: 1
    max_level: 12
    hp_formula: *d8
    str: 9
    dex: 14
    int: 13
    cha: 11
    proficient_in_int: true
    proficient_in_wis: true
    shield: true
    weapons: scimitar
    by_level:
      wis: *first
      con: *second
      armor: {1: leather, 2: hide}
      slots: *slots
      spells:
        1: [produce-flame, healing-word, entangle, *wave]
        3: flaming-sphere
        5: [call-lightning, lightning-bolt]
        7: [blight, ice-storm]
        9: mass-cure-wounds
        11: sunbeam
      features:
        1: casts-with-wis
        2: [wild-shape, wolf-shape, natural-recovery]
        4: [wolf-shape: false, warhorse-shape]
        8: [warhorse-shape: false, dire-wolf-shape]
        10: natures-ward

  sorcerer:
    about: A sorcerer of the Draconic Bloodline, descended from a red dragon.
    level: 1
    max_level: 12
    hp_formula: 2 + level * (4 + con_bonus + (1 if draconic_resilience else 0))
    str: 9
    dex: 14
    int: 11
    wis: 13
    proficient_in_con: true
    proficient_in_cha: true
    weapons: dagger
    by_level:
      cha: *first
      con: *second
      slots: *slots
      spells:
        1:
          - fire-bolt
          - &grasp {base: shocking-grasp, usually: target.distance <= 5}     # so that it keeps out of the front
          - &hands {base: burning-hands, usually: target.distance <= 20}
          - shield
        2: magic-missile
        3: scorching-ray
        4: hold-person
        5: fireball
        6: counterspell
        7: blight
        9: cone-of-cold
        11: disintegrate
      features:
        1: [casts-with-cha, draconic-resilience, red-dragon-ancestor]
        2: font-of-magic
        3: [quickened-spell, twinned-spell]
        6: elemental-affinity
        10: heightened-spell

  warlock:
    about: A warlock of the Fiend, with the Pact of the Tome.
    level: 1
    max_level: 12
    hp_formula: *d8
    str: 9
    dex: 14
    int: 11
    wis: 13
    proficient_in_wis: true
    proficient_in_cha: true
    weapons: dagger
    slots_restored_by: short rest
    by_level:
      cha: *first
      con: *second
      armor: *light
      slots: {1: {1: 1}, 2: {1: 2}, 3: {2: 2}, 5: {3: 2}, 7: {4: 2}, 9: {5: 2}, 11: {5: 3}}
      spells:
        1: [eldritch-blast, *hands, hellish-rebuke]
        3: [*grasp, scorching-ray, hold-person]
        5: [fireball, counterspell]
        7: blight
        9: hold-monster
      features:
        1: [casts-with-cha, dark-ones-blessing]
        2: [agonizing-blast, repelling-blast]
        6: dark-ones-own-luck
        10: fiendish-resilience
        11: mystic-arcanum

  wizard:
    about: A wizard of the School of Evocation.
    level: 1
    max_level: 12
    hp_formula: 2 + level * (4 + con_bonus)
    str: 9
    dex: 14
    wis: 13
    cha: 11
    proficient_in_int: true
    proficient_in_wis: true
    weapons: dagger
    by_level:
      int: *first
      con: *second
      slots: *slots
      spells:
        1: [fire-bolt, *grasp, magic-missile, *hands, sleep, shield]
        3: [scorching-ray, shatter]
        4: acid-splash
        5: [fireball, counterspell]
        7: ice-storm
        9: cone-of-cold
        11: chain-lightning
      features:
        1: [casts-with-int, arcane-recovery]
        2: sculpt-spells
        6: potent-cantrip
        10: empowered-evocation
