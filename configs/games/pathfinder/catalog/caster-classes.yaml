about: >
  The Core Rulebook's spellcasting classes, as humans. Each has the scores 15, 14, 13, 12, 10 and 8, with +2 for its
  race and +1 at each fourth level, and from level 7 a headband. `more_slots_1` and so on are bonus spells.

creatures:
  bard:
    about: Inspires courage, and fights with a shortbow, a rapier and enchantments.
    level: 1
    max_level: 12
    hp_formula: &d8 3 + level * (5 + con_bonus) + bonus_hp
    str: 12
    dex: 14
    con: 13
    int: 10
    wis: 8
    good_ref: true
    good_will: true
    spell_levels:
      {charm-monster: 3, confusion: 3, crushing-despair: 3, dominate-person: 4, fear: 3, greater-heroism: 5, heroism: 2,
       hideous-laughter: 1, hold-monster: 4, lesser-geas: 3, mass-suggestion: 5, mislead: 5, rage: 2,
       see-invisibility: 3, suggestion: 2}
    by_level:
      cha: &casting_score {1: 17, 4: 18, 7: 20, 8: 21, 11: 23, 12: 24}
      base_attack: &three_quarters [0, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9]
      armor: {1: studded-leather, 2: chain-shirt, 5: {base: chain-shirt, bonus: 5}, 9: {base: chain-shirt, bonus: 6}}
      weapons:
        1: [shortbow, rapier]
        5: [{base: composite-shortbow, str_rating: 1, bonus: 1}, rapier]
        9: [{base: composite-shortbow, str_rating: 1, bonus: 2}, {base: rapier, bonus: 1}]
      slots:
        1: {1: 1 + more_slots_1}
        2: {1: 2 + more_slots_1}
        3: {1: 3 + more_slots_1}
        4: {1: 3 + more_slots_1, 2: 1 + more_slots_2}
        5: {1: 4 + more_slots_1, 2: 2 + more_slots_2}
        6: {1: 4 + more_slots_1, 2: 3 + more_slots_2}
        7: {1: 4 + more_slots_1, 2: 3 + more_slots_2, 3: 1 + more_slots_3}
        8: {1: 4 + more_slots_1, 2: 4 + more_slots_2, 3: 2 + more_slots_3}
        9: {1: 5 + more_slots_1, 2: 4 + more_slots_2, 3: 3 + more_slots_3}
        10: {1: 5 + more_slots_1, 2: 4 + more_slots_2, 3: 3 + more_slots_3, 4: 1 + more_slots_4}
        11: {1: 5 + more_slots_1, 2: 4 + more_slots_2, 3: 4 + more_slots_3, 4: 2 + more_slots_4}
        12: {1: 5 + more_slots_1, 2: 5 + more_slots_2, 3: 4 + more_slots_3, 4: 3 + more_slots_4}
      spells:
        1: [cure-light-wounds, hideous-laughter]
        4: [glitterdust, cure-moderate-wounds]
        5: mirror-image
        7: [haste, confusion]
        10: [hold-monster, cure-critical-wounds]
      features:
        1: [cha-casting, bardic-performance, inspire-courage, countersong, distraction, point-blank-shot,
            precise-shot]
        2: well-versed
        3: weapon-finesse
        5: improved-initiative
        7: [quick-performance, spell-focus: enchantment]
        8: dirge-of-doom
        9: [inspire-greatness, toughness]
        11: spell-penetration
        12: soothing-performance

  cleric:
    about: Channels positive energy, with the Healing and Sun domains, a mace and a shield.
    level: 1
    max_level: 12
    hp_formula: *d8
    str: 13
    dex: 10
    con: 12
    int: 8
    cha: 14
    good_fort: true
    good_will: true
    shield: light
    spell_levels:
      {blindness: 3, blindness-deafness: 3, deafness: 3, flame-strike: 5, greater-magic-weapon: 4, poison: 4}
    by_level:
      wis: *casting_score
      base_attack: *three_quarters
      armor: {1: scale-mail, 2: breastplate, 5: {base: breastplate, bonus: 7}, 9: {base: breastplate, bonus: 8}}
      weapons:
        1: [heavy-mace, light-crossbow]
        5: [{base: heavy-mace, bonus: 1}, light-crossbow]
        9: [{base: heavy-mace, bonus: 2}, light-crossbow]
      slots: &prepared
        1: {1: 1 + more_slots_1}
        2: {1: 2 + more_slots_1}
        3: {1: 2 + more_slots_1, 2: 1 + more_slots_2}
        4: {1: 3 + more_slots_1, 2: 2 + more_slots_2}
        5: {1: 3 + more_slots_1, 2: 2 + more_slots_2, 3: 1 + more_slots_3}
        6: {1: 3 + more_slots_1, 2: 3 + more_slots_2, 3: 2 + more_slots_3}
        7: {1: 4 + more_slots_1, 2: 3 + more_slots_2, 3: 2 + more_slots_3, 4: 1 + more_slots_4}
        8: {1: 4 + more_slots_1, 2: 3 + more_slots_2, 3: 3 + more_slots_3, 4: 2 + more_slots_4}
        9: {1: 4 + more_slots_1, 2: 4 + more_slots_2, 3: 3 + more_slots_3, 4: 2 + more_slots_4, 5: 1 + more_slots_5}
        10: {1: 4 + more_slots_1, 2: 4 + more_slots_2, 3: 3 + more_slots_3, 4: 3 + more_slots_4, 5: 2 + more_slots_5}
        11: {1: 4 + more_slots_1, 2: 4 + more_slots_2, 3: 4 + more_slots_3, 4: 3 + more_slots_4,
             5: 2 + more_slots_5, 6: 1 + more_slots_6}
        12: {1: 4 + more_slots_1, 2: 4 + more_slots_2, 3: 4 + more_slots_3, 4: 3 + more_slots_4,
             5: 3 + more_slots_5, 6: 2 + more_slots_6}
      spells:
        1: [cure-light-wounds, bless]
        3: [hold-person, spiritual-weapon]
        5: [searing-light, prayer, cure-serious-wounds]
        7: [cure-critical-wounds, divine-power]
        9: flame-strike
        11: [heal, blade-barrier]
      features:
        1: [wis-casting, specialty-slots, channel-energy, healing-domain, sun-domain,
            selective-channeling, combat-casting]
        3: toughness
        5: improved-initiative
        7: extra-channel
        8: nimbus-of-light
        9: spell-penetration
        11: spell-focus

  druid:
    about: Has the Weather domain, calls animals, and from level 4 takes wild shape.
    level: 1
    max_level: 12
    hp_formula: *d8
    str: 14
    dex: 12
    con: 13
    int: 10
    cha: 8
    good_fort: true
    good_will: true
    shield: heavy
    spell_levels:
      {cure-critical-wounds: 5, cure-moderate-wounds: 3, cure-serious-wounds: 4, death-ward: 5, heal: 7,
       mass-cure-light-wounds: 6, mass-cure-moderate-wounds: 7, stoneskin: 5, true-seeing: 7, wall-of-fire: 5}
    by_level:
      wis: *casting_score
      base_attack: *three_quarters
      armor: {1: hide, 5: {base: hide, bonus: 5}, 9: {base: hide, bonus: 6}}
      weapons: {1: [scimitar, sling], 5: [{base: scimitar, bonus: 1}, sling]}
      slots: *prepared
      spells:
        1: [cure-light-wounds, produce-flame]
        3: [flaming-sphere, barkskin]
        5: [call-lightning, summon-natures-ally-iii]
        7: [flame-strike, summon-natures-ally-iv, cure-serious-wounds]
        9: [summon-natures-ally-v, baleful-polymorph]
        11: mass-cure-light-wounds
      features:
        1: [wis-casting, specialty-slots, weather-domain, spell-focus: conjuration, combat-casting]
        3: augment-summoning
        4: [wild-shape, resist-natures-lure]
        5: natural-spell
        7: toughness
        8: lightning-lord
        9: [venom-immunity, improved-initiative]
        11: spell-penetration

  sorcerer:
    about: Has the elemental bloodline of fire.
    level: 1
    max_level: 12
    hp_formula: &d6 2 + level * (4 + con_bonus) + bonus_hp
    str: 8
    dex: 14
    con: 13
    int: 10
    wis: 12
    good_will: true
    weapons: &arcane_weapons [light-crossbow, dagger]
    spell_levels: &arcane_levels
      {banishment: 7, bestow-curse: 4, blight: 5, contagion: 4, dismissal: 5, hold-person: 3, plane-shift: 7,
       remove-curse: 4, true-seeing: 6}
    by_level:
      cha: *casting_score
      base_attack: &half [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]
      armor: &bracers
        1: none
        4: {name: bracers of armor, bonus: 1}
        6: {name: bracers of armor, bonus: 2}
        9: {name: bracers of armor, bonus: 3}
        11: {name: bracers of armor, bonus: 4}
      slots:
        1: {1: 3 + more_slots_1}
        2: {1: 4 + more_slots_1}
        3: {1: 5 + more_slots_1}
        4: {1: 6 + more_slots_1, 2: 3 + more_slots_2}
        5: {1: 6 + more_slots_1, 2: 4 + more_slots_2}
        6: {1: 6 + more_slots_1, 2: 5 + more_slots_2, 3: 3 + more_slots_3}
        7: {1: 6 + more_slots_1, 2: 6 + more_slots_2, 3: 4 + more_slots_3}
        8: {1: 6 + more_slots_1, 2: 6 + more_slots_2, 3: 5 + more_slots_3, 4: 3 + more_slots_4}
        9: {1: 6 + more_slots_1, 2: 6 + more_slots_2, 3: 6 + more_slots_3, 4: 4 + more_slots_4}
        10: {1: 6 + more_slots_1, 2: 6 + more_slots_2, 3: 6 + more_slots_3, 4: 5 + more_slots_4, 5: 3 + more_slots_5}
        11: {1: 6 + more_slots_1, 2: 6 + more_slots_2, 3: 6 + more_slots_3, 4: 6 + more_slots_4, 5: 4 + more_slots_5}
        12: {1: 6 + more_slots_1, 2: 6 + more_slots_2, 3: 6 + more_slots_3, 4: 6 + more_slots_4,
             5: 5 + more_slots_5, 6: 3 + more_slots_6}
      spells:
        1: [magic-missile, color-spray]
        3: [burning-hands, mage-armor]
        4: glitterdust
        5: [scorching-ray, mirror-image]
        6: fireball
        7: haste
        8: black-tentacles
        10: cone-of-cold
        12: chain-lightning
      features:
        1: [cha-casting, elemental-bloodline, point-blank-shot, precise-shot]
        3: toughness
        5: combat-casting
        7: [improved-initiative, spell-focus]
        9: spell-penetration
        11: greater-spell-focus

  wizard:
    about: An evoker.
    level: 1
    max_level: 12
    hp_formula: *d6
    str: 8
    dex: 14
    con: 13
    wis: 12
    cha: 10
    good_will: true
    weapons: *arcane_weapons
    spell_levels: *arcane_levels
    by_level:
      int: *casting_score
      base_attack: *half
      armor: *bracers
      slots: *prepared
      spells:
        1: [magic-missile, color-spray, mage-armor]
        3: [scorching-ray, glitterdust, mirror-image]
        5: [fireball, haste]
        7: [black-tentacles, ice-storm]
        9: cone-of-cold
        11: [chain-lightning, disintegrate]
      features:
        1: [int-casting, specialty-slots, evocation-school, arcane-bond, toughness,
            improved-initiative]
        3: combat-casting
        5: spell-focus
        7: spell-penetration
        8: elemental-wall
        9: greater-spell-focus
        11: greater-spell-penetration
