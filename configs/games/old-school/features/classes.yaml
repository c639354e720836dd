about: What the seven classes can do.

features:
  class-saves:
    about: The rolls that its class needs for the five saves. A save that is written takes the place of one.
    parameters: {vs_death: 0, vs_wands: 0, vs_paralysis: 0, vs_breath: 0, vs_spells: 0}
    wraps:
      usual_death: 15 - vs_death if vs_death else usual_death
      usual_wands: 15 - vs_wands if vs_wands else usual_wands
      usual_paralysis: 15 - vs_paralysis if vs_paralysis else usual_paralysis
      usual_breath: 15 - vs_breath if vs_breath else usual_breath
      usual_spells: 15 - vs_spells if vs_spells else usual_spells

  turn-undead:
    about: Drives off or destroys undead, as often as it likes.
    spells: [{base: turn-undead, uses: unlimited}]

  backstab:
    about: +4 to hit and double damage in melee against one who is unaware of it, whose shield does not count.
    requires: [invisible, surprised]
    terms:
      is_backstab: >
        backstab and melee and (target.surprised or target.helpless or invisible or (sneaking and target.beset))
    marks:
      sneaking:
        about: An enemy who is busy in melee will not hear it coming.
        quiet: true
        triggers:
          noticed: {when: [attacked, damaged], then: {removes: sneaking}, quiet: true}
          struck: {when: attacks, if: not missile_in_hand, then: {removes: sneaking}, quiet: true}
    wraps:
      attack_modifiers: attack_modifiers + (4 if is_backstab else 0)
      defence_modifiers: defence_modifiers - (target.shield_bonus - target.guard_lost if is_backstab else 0)
      weapon_harm: 2 * max(1, weapon_harm) if is_backstab else weapon_harm
    riders:
      backstab: {if: is_backstab, tell: is stabbed in the back}

  move-silently:
    about: A chance, once a fight, to creep up and backstab an enemy who is busy with a friend.
    requires: [backstab]
    terms:
      move_silently_chance: {by: level, 0-6: 15 + 5 * level, 7-11: 10 * level - 15, 12: 96, 13: 98, otherwise: 99}
    triggers:
      slipping-away:
        when: start
        if: not engaged
        then: {if: 1d100 <= move_silently_chance, gives: sneaking}
        quiet: true

  defensive-bonus:
    about: +2 AC against attackers who are larger than a human.
    terms:
      # These books print no size, so a living monster of 4 Hit Dice or more is taken for large.
      is_larger_than_human: >
        size in ('large', 'huge', 'giant', 'gargantuan', 'colossal') if block.has_size
        else (block.has_hit_dice or block.morale > 0) and block.hit_dice >= 4 and not block.is_undead
    wraps:
      defence_modifiers: defence_modifiers + (2 if target.defensive_bonus and is_larger_than_human else 0)

  missile-attack-bonus:
    about: +1 to hit with missiles, unless an `attack_bonus` is written.
    changes:
      weapon_to_hit: missile and not (weapon.has_attack_bonus or block.has_attack_bonus)

  halfling-initiative:
    about: +1 to initiative, under the option `individual_initiative`.
    with_turns:
      changes: {dex_initiative: 1}
    on_a_timeline: {left_out: a timeline has no individual initiative}

  scroll-use:
    about: Casts from a magic-user's scroll among its `items`.
    left_out: its chance of error

  infravision: {about: Sees in the dark. The field is always lit.}
  detect-construction-tricks: {about: Notices odd stonework. It does nothing in a fight.}
  detect-room-traps: {about: Finds traps in rooms. It does nothing in a fight.}
  detect-secret-doors: {about: Finds hidden doors. It does nothing in a fight.}
  listening-at-doors: {about: Hears what is behind a door. It does nothing in a fight.}
  read-languages: {about: Makes out foreign writing. It does nothing in a fight.}
  thief-skills: {about: "Climbing, locks, traps and pockets. They do nothing in a fight."}

unplayed_features: [hiding, hide-in-shadows]
