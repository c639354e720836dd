about: >
  The seven classes. Hit points are the average, rounded up, and Con counts for the first nine levels. A `base_attack`
  is 19 less the book's THAC0. Scores, gear and the choice of spells are ours.

creatures:
  cleric:
    about: An armored priest who turns undead, and has spells from level 2.
    level: 1
    max_level: 12
    str: 13
    wis: 16
    hp_formula: ceil(min(level, 9) * max(1, 7/2 + con_bonus)) + max(0, level - 9)
    speed: 40
    shield: true
    prepared: true
    by_level:
      base_attack: &middling {1: 0, 5: 2, 9: 5}
      armor: &plate {1: chainmail, 2: plate-mail, 7: plate-mail +1}
      weapons: {1: [mace, sling], 4: [mace +1, sling], 9: [mace +2, sling]}
      features:
        1:
          - turn-undead
          - class-saves: {vs_death: 11, vs_wands: 12, vs_paralysis: 14, vs_breath: 16, vs_spells: 15}
        5: [class-saves: {vs_death: 9, vs_wands: 10, vs_paralysis: 12, vs_breath: 14, vs_spells: 12}]
        9: [class-saves: {vs_death: 6, vs_wands: 7, vs_paralysis: 9, vs_breath: 11, vs_spells: 9}]
      slots:
        2: {1: 1}
        3: {1: 2}
        4: {1: 2, 2: 1}
        5: {1: 2, 2: 2}
        6: {1: 2, 2: 2, 3: 1, 4: 1}
        7: {1: 2, 2: 2, 3: 2, 4: 1, 5: 1}
        8: {1: 3, 2: 3, 3: 2, 4: 2, 5: 1}
        9: {1: 3, 2: 3, 3: 3, 4: 2, 5: 2}
        10: {1: 4, 2: 4, 3: 3, 4: 3, 5: 2}
        11: {1: 4, 2: 4, 3: 4, 4: 3, 5: 3}
        12: {1: 5, 2: 5, 3: 4, 4: 4, 5: 3}
      spells:
        2: cure-light-wounds
        4: hold-person
        5: bless
        6: [continual-light, cure-serious-wounds]
        7: dispel-evil

  dwarf:
    about: A stout warrior with the best saves.
    type: [humanoid, dwarf]
    level: 1
    max_level: 12
    str: 16
    con: 14
    hp_formula: ceil(min(level, 9) * max(1, 9/2 + con_bonus)) + 3 * max(0, level - 9)
    speed: 40
    shield: true
    by_level:
      base_attack: &martial {1: 0, 4: 2, 7: 5, 10: 7}
      armor: *plate
      weapons: {1: [sword, crossbow], 4: [sword +1, crossbow], 9: [sword +2, crossbow]}
      features:
        1: [&hardy-1 {class-saves: {vs_death: 8, vs_wands: 9, vs_paralysis: 10, vs_breath: 13, vs_spells: 12}}]
        4: &hardy-4 [class-saves: {vs_death: 6, vs_wands: 7, vs_paralysis: 8, vs_breath: 10, vs_spells: 10}]
        7: &hardy-7 [class-saves: {vs_death: 4, vs_wands: 5, vs_paralysis: 6, vs_breath: 7, vs_spells: 8}]
        10: [class-saves: {vs_death: 2, vs_wands: 3, vs_paralysis: 4, vs_breath: 4, vs_spells: 6}]

  elf:
    about: A warrior who casts a magic-user's spells in armor, and whom ghouls cannot paralyze.
    type: [humanoid, elf]
    level: 1
    max_level: 10
    str: 13
    dex: 13
    int: 16
    hp_formula: ceil(min(level, 9) * max(1, 7/2 + con_bonus)) + 2 * max(0, level - 9)
    speed: 40
    shield: true
    prepared: true
    by_level:
      base_attack: *martial
      armor: *plate
      weapons: &sword-and-bow {1: [sword, longbow], 4: [sword +1, longbow], 9: [sword +2, longbow]}
      features:
        1: [class-saves: {vs_death: 12, vs_wands: 13, vs_paralysis: 13, vs_breath: 15, vs_spells: 15}]
        4: [class-saves: {vs_death: 10, vs_wands: 11, vs_paralysis: 11, vs_breath: 13, vs_spells: 12}]
        7: [class-saves: {vs_death: 8, vs_wands: 9, vs_paralysis: 9, vs_breath: 10, vs_spells: 10}]
        10: [class-saves: {vs_death: 6, vs_wands: 7, vs_paralysis: 8, vs_breath: 8, vs_spells: 8}]
      slots: &arcane-slots
        1: {1: 1}
        2: {1: 2}
        3: {1: 2, 2: 1}
        4: {1: 2, 2: 2}
        5: {1: 2, 2: 2, 3: 1}
        6: {1: 2, 2: 2, 3: 2}
        7: {1: 3, 2: 2, 3: 2, 4: 1}
        8: {1: 3, 2: 3, 3: 2, 4: 2}
        9: {1: 3, 2: 3, 3: 3, 4: 2, 5: 1}
        10: {1: 3, 2: 3, 3: 3, 4: 3, 5: 2}
      spells:
        1: sleep
        2: magic-missile
        3: [{base: continual-light-mu, name: continual light}]
        4: web
        5: lightning-bolt
        6: haste
        7: confusion
        8: polymorph-others
        9: hold-monster

  fighter:
    about: A warrior with any weapon and any armor.
    level: 1
    max_level: 12
    str: 16
    con: 13
    hp_formula: ceil(min(level, 9) * max(1, 9/2 + con_bonus)) + 2 * max(0, level - 9)
    speed: 40
    shield: true
    by_level:                       # its saves are the game's usual ones
      base_attack: *martial
      armor: *plate
      weapons: *sword-and-bow

  halfling:
    about: A small warrior who shoots well, and whom large enemies find hard to hit.
    type: [humanoid, halfling]
    size: small
    level: 1
    max_level: 8
    str: 13
    dex: 16
    hp_formula: ceil(level * max(1, 7/2 + con_bonus))
    speed: 40
    shield: true
    by_level:
      base_attack: *martial
      armor: *plate
      weapons: {1: [shortbow, shortsword], 4: [shortbow, shortsword +1]}
      features:
        1: [defensive-bonus, missile-attack-bonus, halfling-initiative, hiding, *hardy-1]
        4: *hardy-4
        7: *hardy-7

  magic-user:
    about: A frail caster of the strongest spells.
    level: 1
    max_level: 12
    dex: 13
    int: 16
    hp_formula: ceil(min(level, 9) * max(1, 5/2 + con_bonus)) + max(0, level - 9)
    speed: 40
    prepared: true
    by_level:
      base_attack: {1: 0, 6: 2, 11: 5}
      weapons: {1: [dagger, thrown-dagger], 4: [dagger +1, thrown-dagger], 9: [dagger +2, thrown-dagger]}
      features:
        1: [class-saves: {vs_death: 13, vs_wands: 14, vs_paralysis: 13, vs_breath: 16, vs_spells: 15}]
        6: [class-saves: {vs_death: 11, vs_wands: 12, vs_paralysis: 11, vs_breath: 14, vs_spells: 12}]
        11: [class-saves: {vs_death: 8, vs_wands: 9, vs_paralysis: 8, vs_breath: 11, vs_spells: 8}]
      slots:
        <<: *arcane-slots
        11: {1: 4, 2: 3, 3: 3, 4: 3, 5: 2, 6: 1}
        12: {1: 4, 2: 4, 3: 3, 4: 3, 5: 3, 6: 2}
      spells:
        1: sleep
        2: magic-missile
        3: [{base: continual-light-mu, name: continual light}]
        4: web
        5: fireball
        6: lightning-bolt
        7: confusion
        8: polymorph-others
        9: hold-monster
        11: disintegrate
        12: death-spell

  thief:
    about: A lightly armored sneak who stabs the unaware.
    level: 1
    max_level: 12
    dex: 16
    hp_formula: ceil(min(level, 9) * max(1, 5/2 + con_bonus)) + 2 * max(0, level - 9)
    speed: 40
    by_level:
      base_attack: *middling
      armor: {1: leather, 7: leather +1}
      weapons: {1: [shortbow, sword], 4: [shortbow, sword +1], 9: [shortbow, sword +2]}
      features:
        1:
          - backstab
          - move-silently
          - hide-in-shadows
          - class-saves: {vs_death: 13, vs_wands: 14, vs_paralysis: 13, vs_breath: 16, vs_spells: 15}
        5: [class-saves: {vs_death: 12, vs_wands: 13, vs_paralysis: 11, vs_breath: 14, vs_spells: 13}]
        9: [class-saves: {vs_death: 10, vs_wands: 11, vs_paralysis: 9, vs_breath: 12, vs_spells: 10}]
        10: [scroll-use]
