about: >
  The Core Rulebook's spells. A spell's level is the lowest that a cleric, druid or wizard has it at. Targets who have
  to be within 30 ft of each other are picked from an `area` of 15 ft. With no `duration`, it outlasts any fight. The
  `damage_type` of a spell that does no damage is there for immunities. Where something simpler only stands in for a
  spell, `left_out` is `all but this:` and says what is played.

spells:
  # Damage to one target.
  acid-splash:
    {level: 0, damage: 1d3, damage_type: acid, scaled_range: close_range, attack: touch, ignores_resistance: true,
     uses: unlimited}
  ray-of-frost:
    {level: 0, damage: added_damage + 1d3, damage_type: cold, scaled_range: close_range, attack: touch, uses: unlimited}
  disrupt-undead:
    {level: 0, damage: 1d6, damage_type: positive, scaled_range: close_range, attack: touch, affects: undead,
     uses: unlimited}
  magic-missile:
    {level: 1, damage: "times(min(5, (caster_level + 1) // 2), 1d4 + 1) + added_damage", damage_type: force,
     counts_as: magic-missiles,
     scaled_range: medium_range, left_out: more than one target}
  shocking-grasp:
    {level: 1, damage: "(min(5, caster_level))d6 + added_damage", damage_type: lightning, range: 5, attack: touch,
     left_out: the bonus against metal}
  chill-touch:
    {level: 1, damage: 1d6, damage_type: necrotic, range: 5, attack: touch, spares: &lifeless [undead, construct],
     plus: {type: necrotic, save: fort, drain: {str: 1}}, reuse: &no_spell {needs_focus: false}, reuse_for: per_level,
     left_out: "all but this: one touch as it is cast, and one as a standard action in each later round, for a round
       per level. It does nothing to the undead"}
  produce-flame:
    {level: 1, damage: "1d6 + min(5, caster_level)", damage_type: fire, range: 120, attack: touch,
     reuse: *no_spell, reuse_for: per_level,
     left_out: "all but this: a ranged touch as it is cast, and one as a standard action in each later round, for a
       round per level. It is a spell each time, and never a weapon"}
  magic-stone:
    {level: 1, damage: (1 + target.type_undead)d6 + 1 + target.type_undead, damage_type: bludgeoning, range: 20,
     attack: armor, extra_to_hit: 1, ignores_resistance: true, reuse: *no_spell, reuse_for: 3 rounds,
     is_targeted: false,
     left_out: "all but this: a throw of up to 20 ft by its caster as it is cast, and one in each of the next two
       rounds. It is a spell each time, so Str, bonuses to damage and damage reduction do not count, and it draws no
       attack"}
  acid-arrow:
    level: 2
    damage: 2d4
    damage_type: acid
    scaled_range: long_distance
    attack: touch
    ignores_resistance: true
    then:
      - gives: {mark: in-lasting-harm, lasts: "(min(6, caster_level // 3)) rounds"}
      - after: 1 round
        keeps: {left: "min(6, caster_level // 3)"}
        if: left > 0 and not (target.dead or target.fled)
        then: [{harm: 2d4, counts_as: magic, type: acid}, {again: {left: left - 1}}]
  scorching-ray:
    {level: 2, damage: 4d6, damage_type: fire, scaled_range: close_range, attack: touch,
     then: {if: added_damage and dealt, then: {after: 0, only_one: added damage, harm: added_damage}},
     rays: "max(1, min(3, (caster_level + 1) // 4))", rolls_resistance_once: true, left_out: more than one target}
  flame-blade:
    {level: 2, damage: "1d8 + min(10, caster_level // 2)", damage_type: fire, range: 5, attack: touch,
     spell_threat: 18, reuse: *no_spell, reuse_for: minutes_per_level,
     left_out: "all but this: a melee touch as it is cast, and then one for each standard action. It is a spell each
       time, so there is no full attack, attack of opportunity or bonus to weapon damage"}
  flaming-sphere:
    level: 2
    damage: added_damage + 3d6
    damage_type: fire
    scaled_range: medium_range
    save: ref negates
    rolls_resistance_once: true
    on_cast:
      after: 1 round
      keeps: &while_unresisted {left: 0 if is_resisted else caster_level - 1}
      if: left > 0 and target.up and not cannot_act
      then:
        - {roll: save, save: ref, else: {harm: 3d6, counts_as: magic, type: fire}}
        - again: {left: left - 1}
    singles_out: false
    is_targeted: false
    left_out: "all but this: one victim saves or burns as it is cast, and then once a round wherever it goes, at no
      cost in actions. That ends for good in a round when the victim is down or the caster cannot act. The sphere has
      no place on the field"
  spiritual-weapon:
    level: 2
    damage: 1d8 + min(5, caster_level // 3)
    damage_type: force
    scaled_range: medium_range
    attack: armor
    extra_to_hit: wis_bonus - dex_bonus - size_modifier + into_melee
    rolls_resistance_once: true
    on_cast:
      after: 1 round
      keeps: *while_unresisted
      if: left > 0 and target.up and up
      then: [{roll: spell-attack}, {again: {left: left - 1}}]
    left_out: "all but this: one attack on one victim as it is cast, and then one a round wherever it goes, at no cost
      in actions, until the victim or the caster is down. It rolls as its caster's ray would, with the conditions of
      both, but with Wis and against full AC. Criticals are 20/x2"
  heat-metal: &metal
    level: 2
    damage_type: fire
    scaled_range: close_range
    area: 15
    targets: max(1, caster_level // 2)
    save: will negates
    then:
      after: 1 round
      keeps: {turn: 2}
      if: &still_hot turn <= 6 and not (target.dead or target.fled)
      then:
        - {harm: &metal_harm "(1 if turn in (2, 6) else 2)d4", counts_as: magic, type: fire}
        - {again: {turn: turn + 1}}
    picks_targets: true
    left_out: "all but this: each victim who fails takes 1d4, 2d4, 2d4, 2d4 and 1d4 in the next five rounds, whatever
      it wears or carries. Nothing ends that early, and it does not keep the dying from becoming stable"
  chill-metal:
    <<: *metal
    damage_type: cold
    then:
      after: 1 round
      keeps: {turn: 2}
      if: *still_hot
      then: [{harm: *metal_harm, counts_as: magic, type: cold}, {again: {turn: turn + 1}}]
  searing-light:
    level: 3
    damage: >
      (min(10, caster_level))d6 if target.type_undead
      else (min(5, caster_level // 2))d6 if target.type_construct else (min(5, caster_level // 2))d8
    damage_type: light
    scaled_range: medium_range
    attack: touch
    left_out: more damage to undead that fear light
  call-lightning:
    level: 3
    damage: 3d6
    damage_type: lightning
    scaled_range: medium_range
    save: ref half
    casting_time: 1 round
    on_cast: &one_bolt_a_round {to: me, gives: {mark: bolt-called, lasts: 1 round}}
    reuse: {needs_focus: false, needs: not bolt_called, on_cast: *one_bolt_a_round}
    reuse_for: (min(10, caster_level)) rounds
    is_targeted: false
    singles_out: false
    fills_area: true
    left_out: "all but this: a bolt at one creature as it is cast, and then one a round as a standard action, for a
      round per level up to 10 (15 for the storm). Unused bolts are lost, and weather adds nothing"
  call-lightning-storm:
    {base: call-lightning, level: 5, damage: 5d6, scaled_range: long_distance,
     reuse_for: "(min(15, caster_level)) rounds"}
  vampiric-touch:
    level: 3
    damage: (min(10, caster_level // 2))d6
    range: 5
    attack: touch
    spares: *lifeless
    then:
      let: {taken: "min(dealt, target.hp + target.con)"}
      then: {to: me, gain: {temporary_hp: "max(0, taken - temporary_hp)"}}
  blight: {level: 4, damage: "(min(15, caster_level))d6", range: 5, attack: touch, save: fort half, affects: plant}
  shatter:
    {level: 2, damage: "(min(10, caster_level))d6 + added_damage", damage_type: thunder, scaled_range: close_range,
     save: fort half,
     affects: crystalline, left_out: breaking gear}
  rusting-grasp:
    {level: 4, damage: "3d6 + min(15, caster_level)", range: 5, attack: touch, affects: ferrous,
     ignores_resistance: true, reuse: *no_spell, reuse_for: per_level, left_out: rusting armor and weapons}
  slay-living:
    level: 5
    damage_type: death
    range: 5
    attack: touch
    spares: *lifeless
    then:
      roll: save
      save: fort
      then: {harm: 3d6 + caster_level, counts_as: magic}
      else: {harm: 12d6 + caster_level, counts_as: magic}
    left_out: criticals
  disintegrate:
    level: 6
    scaled_range: medium_range
    attack: touch
    then:
      roll: save
      save: fort
      then: {harm: 5d6, counts_as: magic, then: &to_dust {if: dealt >= target.hp, kill: 1}}
      else: {harm: "(min(40, 2 * caster_level))d6", counts_as: magic, then: *to_dust}
    left_out: criticals
  mass-inflict-light-wounds:
    {level: 5, damage: "1d8 + min(25, caster_level)", damage_type: necrotic, scaled_range: close_range, area: 15,
     targets: caster_level, save: will half, spares: *lifeless, left_out: healing the undead,
     picks_targets: true}

  # Damage to an area.
  burning-hands:
    {level: 1, damage: "(min(5, caster_level))d4 + added_damage", damage_type: fire, cone: 15, save: ref half}
  sound-burst:
    {level: 2, damage: 1d8, damage_type: thunder, scaled_range: close_range, area: 10, save: none,
     plus: {if: not target.is_deaf, save: fort, condition: stunned, lasts: 1 round}}
  fireball:
    {level: 3, damage: "(min(10, caster_level))d6 + added_damage", damage_type: fire, scaled_range: long_distance,
     area: 20,
     save: ref half}
  lightning-bolt:
    {level: 3, damage: "(min(10, caster_level))d6 + added_damage", damage_type: lightning, line: 120, save: ref half}
  quench:
    {level: 3, damage: "(min(10, caster_level))d6", scaled_range: medium_range, area: 25, save: none, affects: fire,
     ignores_resistance: true, left_out: [a growing area that is shaped at will, putting out fire spells and items]}
  shadow-evocation:
    level: 5
    damage_type: fire
    scaled_range: long_distance
    area: 20
    then:
      let: {flames: "(min(10, caster_level))d6"}
      roll: save
      save: ref
      then:
        if: not (target.evasion and target.evades_ref)
        then:
          roll: save
          save: will
          then: {harm: flames // 10, counts_as: magic, type: fire}
          else: {harm: flames // 2, counts_as: magic, type: fire}
      else:
        roll: save
        save: will
        then: {harm: flames // 5, counts_as: magic, type: fire}
        else: {harm: flames, counts_as: magic, type: fire}
    left_out: "all but this: a fireball, of which one who makes a Will save takes a fifth. Everyone rolls that save,
      and improved evasion counts as evasion"
  ice-storm:
    {level: 4, damage: added_damage + 3d6, damage_type: bludgeoning, scaled_range: long_distance, area: 20, save: none,
     plus: 2d6 cold,
     on_cast: {zone: {mark: hampered, lasts: per_level}}}
  shout:
    {level: 4, damage: 5d6 + added_damage, damage_type: thunder, cone: 30, save: fort half,
     then: {if: not target.silenced, gives: {mark: deafened, lasts: 2d6 rounds}},
     left_out: more damage to crystalline creatures}
  flame-strike:
    level: 4
    scaled_range: medium_range
    area: 10
    then:
      let: {flames: "(min(15, caster_level))d6"}
      roll: save
      save: ref
      then:
        if: not (target.evasion and target.evades_ref)
        then:
          - {harm: flames // 4, counts_as: magic, type: fire}
          - {harm: flames // 2 - flames // 4, counts_as: magic, type: divine}
      else:
        - {harm: flames // 2, counts_as: magic, type: fire}
        - {harm: flames - flames // 2, counts_as: magic, type: divine}
    left_out: improved evasion
  holy-smite:
    level: 4
    scaled_range: medium_range
    area: 20
    spares: good
    then:
      let: {blow: full_smite if target.type_evil else smite_dice // 2}
      roll: save
      save: will
      then: {harm: blow // 2, counts_as: magic}
      else: [{harm: blow, counts_as: magic}, {if: target.type_evil, gives: {mark: blinded, lasts: 1 round}}]
  unholy-blight:
    base: holy-smite
    spares: evil
    then:
      let: {blow: full_smite if target.type_good else smite_dice // 2}
      roll: save
      save: will
      then: {harm: blow // 2, counts_as: magic}
      else: [{harm: blow, counts_as: magic}, {if: target.type_good, gives: {mark: sickened, lasts: 1d4 rounds}}]
    left_out: "its sickness being a curse (heal ends it, and remove curse does not)"
  chaos-hammer:
    base: holy-smite
    spares: chaotic
    then:
      let: {blow: full_smite if target.type_lawful else smite_dice // 2}
      roll: save
      save: will
      then: {harm: blow // 2, counts_as: magic}
      else: [{harm: blow, counts_as: magic}, {if: target.type_lawful, gives: {mark: slow, lasts: 1d6 rounds}}]
  orders-wrath:
    base: holy-smite
    area: 15
    spares: lawful
    then:
      let: {blow: full_smite if target.type_chaotic else smite_dice // 2}
      roll: save
      save: will
      then: {harm: blow // 2, counts_as: magic}
      else: [{harm: blow, counts_as: magic}, {if: target.type_chaotic, gives: {mark: dazed, lasts: 1 round}}]
  cone-of-cold:
    {level: 5, damage: "(min(15, caster_level))d6 + added_damage", damage_type: cold, cone: 60, save: ref half}
  chain-lightning:
    {level: 6, damage: "(min(20, caster_level))d6 + added_damage", damage_type: lightning, scaled_range: long_distance,
     area: 30,
     targets: "1 + min(20, caster_level)", save: ref half, left_out: the lower DC of later bolts,
     picks_targets: true}
  fire-storm:
    {level: 7, damage: "(min(20, caster_level))d6", damage_type: fire, scaled_range: medium_range, area: 30,
     targets: 2 * caster_level, save: ref half, condition: ablaze, amount: 4,
     left_out: [shaping its area, putting out the flames]}

  # Healing.
  stabilize:
    {level: 0, scaled_range: close_range, spares: *lifeless, uses: unlimited, then: stabilize}
  cure-light-wounds:
    {level: 1, healing: "floor(cure_factor * (1d8 + min(5, caster_level)))", range: 5, spares: *lifeless,
     forms: [&searing {name: cure light wounds (to harm), damage: &light "1d8 + min(5, caster_level)",
                       damage_type: positive, range: 5,
                       attack: touch, save: will half, affects: undead}]}
  cure-moderate-wounds:
    {base: cure-light-wounds, level: 2, healing: "floor(cure_factor * (2d8 + min(10, caster_level)))",
     forms: [{<<: *searing, name: cure moderate wounds (to harm), damage: &moderate "2d8 + min(10, caster_level)"}]}
  cure-serious-wounds:
    {base: cure-light-wounds, level: 3, healing: "floor(cure_factor * (3d8 + min(15, caster_level)))",
     forms: [{<<: *searing, name: cure serious wounds (to harm), damage: &serious "3d8 + min(15, caster_level)"}]}
  cure-critical-wounds:
    {base: cure-light-wounds, level: 4, healing: "floor(cure_factor * (4d8 + min(20, caster_level)))",
     forms: [{<<: *searing, name: cure critical wounds (to harm), damage: &critical "4d8 + min(20, caster_level)"}]}
  inflict-light-wounds:
    {level: 1, damage: *light, damage_type: necrotic, range: 5, attack: touch, save: will half, spares: *lifeless,
     forms: [&mending {name: inflict light wounds (to heal), healing: *light, range: 5, affects: undead}]}
  inflict-moderate-wounds:
    {base: inflict-light-wounds, level: 2, damage: *moderate,
     forms: [{<<: *mending, name: inflict moderate wounds (to heal), healing: *moderate}]}
  inflict-serious-wounds:
    {base: inflict-light-wounds, level: 3, damage: *serious,
     forms: [{<<: *mending, name: inflict serious wounds (to heal), healing: *serious}]}
  inflict-critical-wounds:
    {base: inflict-light-wounds, level: 4, damage: *critical,
     forms: [{<<: *mending, name: inflict critical wounds (to heal), healing: *critical}]}
  breath-of-life:
    {level: 5, healing: "5d8 + min(25, caster_level)", range: 5, spares: *lifeless,
     left_out: [raising the newly dead, harming the undead]}
  mass-cure-light-wounds:
    {level: 5, healing: "floor(cure_factor * (1d8 + min(25, caster_level)))", scaled_range: close_range, area: 15,
     targets: caster_level,
     spares: *lifeless, left_out: harming the undead, picks_targets: true}
  mass-cure-moderate-wounds:
    {base: mass-cure-light-wounds, level: 6, healing: "floor(cure_factor * (2d8 + min(30, caster_level)))"}
  heal:
    level: 6
    range: 5
    spares: *lifeless
    healing: 10 * min(15, caster_level)
    then:
      removes: [blinded, confused, dazed, dazzled, deafened, exhausted, fatigued, feebleminded, nauseated, sickened,
                stunned]
    left_out: [&uncured "curing poison, disease and ability damage", harming the undead]
  heal-mount: {base: heal, level: 3, affects: [animal, magical-beast], left_out: [*uncured, the limit of one's mount]}
  remove-fear:
    {level: 1, scaled_range: close_range, area: 15, targets: 1 + caster_level // 4, condition: emboldened,
     duration: 100 rounds, then: {removes: [shaken, frightened, panicked, cowering, cursed]},
     picks_targets: true, left_out: earlier fear coming back when it ends}
  remove-paralysis:
    {level: 2, scaled_range: close_range, then: {removes: [paralyzed, held, halted, slow, staggered]},
     left_out: more than one target}
  lesser-restoration:
    level: 2
    range: 5
    casting_time: 3 rounds
    then: {removes: [enfeebled, addled, fatigued, exhausted], then: {if: target.exhausted, gives: fatigued}}
    left_out: [curing ability damage, the limit of one ailment]
  restoration:
    level: 4
    range: 5
    casting_time: 3 rounds
    harmful: false
    then:
      - wither: -hit_points_a_level * target.level_drained - target.levels * (target.con_drained // 2)
        heal: hit_points_a_level * target.level_drained + target.levels * (target.con_drained // 2)
      - removes: [enfeebled, addled, fatigued, exhausted, str-drained, dex-drained, con-drained, int-drained,
                  wis-drained, cha-drained, level-drained, energy-drained]
    left_out: [the limits on permanent drain, waking one whose score was 0]
  delay-poison: {level: 2, condition: poison-proof, range: 5, left_out: halting a poison that is already at work}
  remove-blindness-deafness:
    {level: 3, range: 5, then: {if: target.blinded, then: {removes: blinded}, else: {removes: deafened}}}
  remove-curse:
    {level: 3, range: 5, then: {removes: accursed}, left_out: [the caster level check, curses other than bestow curse]}

  # Bonuses to attacks and scores.
  guidance:
    {level: 0, condition: guided, range: 5, duration: 10 rounds, uses: unlimited,
     left_out: [using it on a save, keeping it for a later attack]}
  bless:
    {level: 1, condition: blessed, range: 0, area: 50, targets: 100, duration: minutes_per_level}
  divine-favor:
    {level: 1, condition: inspired, amount: "max(1, min(3, caster_level // 3))", range: 0, duration: 10 rounds}
  true-strike: {level: 1, condition: sure-striking, range: 0, duration: 2 rounds}
  magic-weapon:
    {level: 1, condition: magic-armed, range: 5, duration: minutes_per_level,
     left_out: "all but this: all of its subject's weapons, other than natural ones and fists, have the enhancement
       bonus and count as magic"}
  magic-fang:
    {level: 1, condition: magic-fanged, range: 5, duration: minutes_per_level, spares: *lifeless,
     left_out: "all but this: all of its subject's natural weapons and fists are +1, and count as magic"}
  greater-magic-weapon:
    {level: 3, condition: magic-armed, amount: &each_fourth_level "max(1, min(5, caster_level // 4))",
     scaled_range: close_range,
     left_out: "all but this: all of its subject's weapons, other than natural ones and fists, have the enhancement
       bonus and count as magic"}
  greater-magic-fang:
    {level: 3, condition: magic-fanged, scaled_range: close_range, spares: *lifeless,
     left_out: "all but this: all of its subject's natural weapons and fists are +1, and count as magic"}
  shillelagh:
    {level: 1, condition: oak-armed, range: 0, duration: minutes_per_level,
     left_out: "all but this: each club or quarterstaff of its caster's that has no bonus is +1, counts as magic and
       does 1d6 more"}
  bless-weapon:
    {level: 1, condition: holy-edged, range: 5, duration: minutes_per_level,
     left_out: "all but this: against the evil, all of its subject's melee and thrown weapons, other than natural ones,
       count as magic and good, and their threats need no confirming unless they are keen"}
  enlarge-person:
    {level: 1, condition: enlarged, scaled_range: close_range, duration: minutes_per_level, casting_time: 1 round,
     affects: humanoid,
     left_out: "all but this: a friend has +2 Str, -2 Dex, and -1 to hit and AC. Size, reach, space and weapon dice do
       not change"}
  mass-enlarge-person: {base: enlarge-person, level: 4, area: 15, targets: caster_level, picks_targets: true}
  reduce-person:
    {base: enlarge-person, condition: reduced,
     left_out: "all but this: a friend has -2 Str, +2 Dex, and +1 to hit and AC. Size, reach, space and weapon dice do
       not change"}
  mass-reduce-person: {base: reduce-person, level: 4, area: 15, targets: caster_level, picks_targets: true}
  reduce-animal:
    {level: 2, condition: reduced, range: 5, affects: animal, up_to_size: huge,
     left_out: "all but this: a friend has -2 Str, +2 Dex, and +1 to hit and AC. Size, reach, space and weapon dice do
       not change"}
  alter-self:
    {level: 2, condition: altered, range: 0, duration: minutes_per_level,
     left_out: "all but this: +2 Str, no use of natural weapons, and no effect from enlarging or reducing. A flyer
       walks at 30 ft. Size, AC, senses, powers and any wild shape stay"}
  expeditious-retreat: {level: 1, condition: speedy, amount: 30, range: 0, duration: minutes_per_level}
  longstrider: {level: 1, condition: speedy, amount: 10, range: 0}
  aid:
    {level: 2, condition: blessed, range: 5, duration: minutes_per_level, spares: *lifeless,
     then: {gain: {temporary_hp: "max(0, 1d8 + min(10, caster_level) - target.temporary_hp)"}}}
  bulls-strength: {level: 2, condition: str-enhanced, range: 5, duration: minutes_per_level}
  cats-grace: {base: bulls-strength, condition: dex-enhanced}
  bears-endurance: {base: bulls-strength, condition: con-enhanced, harmful: false, spares: *lifeless}
  foxs-cunning: {base: bulls-strength, condition: int-enhanced}
  owls-wisdom: {base: bulls-strength, condition: wis-enhanced}
  eagles-splendor: {base: bulls-strength, condition: cha-enhanced}
  haste:
    {level: 3, condition: haste, scaled_range: close_range, area: 15, targets: caster_level, duration: per_level,
     picks_targets: true}
  heroism: {level: 3, condition: heroic, amount: 2, range: 5, duration: 10 * minutes_per_level}
  greater-heroism:
    level: 6
    condition: heroic
    amount: 4
    range: 5
    duration: minutes_per_level
    then:
      gives: {mark: fearless, lasts: minutes_per_level}
      removes: [shaken, frightened, panicked, cowering, cursed]
      gain: {temporary_hp: "max(0, min(20, caster_level) - target.temporary_hp)"}
    left_out: earlier fear coming back when it ends
  good-hope:
    {level: 3, condition: hopeful, scaled_range: medium_range, area: 15, targets: caster_level,
     duration: minutes_per_level, spares: *lifeless, picks_targets: true}
  prayer:
    level: 3
    condition: favored
    harmful: false
    range: 0
    area: 40
    targets: 100
    duration: per_level
    on_cast:
      to: enemies
      within: 40
      if: target.in_sight
      then:
        - {to: me, removes: [invisible, sanctified]}
        - if: >
            not (target.immune_to_spells or target.globed) and resistance_die + caster_level >= target.spell_resistance
          gives: {mark: disfavored, lasts: per_level}
  rage:
    level: 3
    condition: enraged
    harmful: false
    scaled_range: medium_range
    area: 15
    targets: max(1, caster_level // 3)
    duration: per_level
    spares: *lifeless
    picks_targets: true
    left_out: "all but this: +2 Str and Con, +1 to Will saves, -2 AC and no spells or innate powers, for a round per
      level. It adds to a barbarian's rage, works on the fatigued, allows scrolls and goes on if its subject falls"
  keen-edge:
    {level: 3, condition: keen-edged, scaled_range: close_range, duration: 10 * minutes_per_level,
     left_out: "all but this: all of its subject's weapons, other than natural ones, threaten twice as often, even
       blunt ones and bows"}
  flame-arrow:
    {level: 3, condition: flame-armed, scaled_range: close_range, duration: 10 * minutes_per_level,
     left_out: "all but this: every shot of its subject's, other than a thrown weapon, does 1d6 more as fire"}
  divine-power:
    level: 4
    condition: inspired
    amount: min(6, caster_level // 3)
    range: 0
    duration: per_level
    then:
      gives: {mark: empowered, lasts: per_level}
      gain: {temporary_hp: "max(0, caster_level - temporary_hp)"}
    left_out: its bonus to Strength checks
  holy-sword:
    level: 4
    condition: holy-armed
    range: 0
    duration: per_level
    on_cast: {zone: {mark: warded-against-evil, radius: 10, follows: true, lasts: per_level}}
    left_out: "all but this: all of its caster's melee weapons, other than natural ones and fists, are +5, count as
      magic and good, and do 2d6 more to the evil. They keep their other powers. All within 10 ft have protection from
      evil"
  disrupting-weapon:
    {level: 5, condition: disrupting, amount: caster_level, range: 5, duration: per_level,
     then: {gives: {mark: disrupting-dc, amount: difficulty, lasts: per_level}},
     left_out: "all but this: every melee hit of its subject's, with any weapon, destroys an undead of no more Hit Dice
       than the caster level that fails a Will save"}
  righteous-might:
    level: 5
    condition: enlarged
    amount: 2
    range: 0
    duration: per_level
    then:
      - gives:
          - {mark: toughened, lasts: per_level}
          - {mark: righteous, lasts: per_level}
          - {mark: thick-skinned, amount: 2, lasts: per_level}
    left_out: "all but this: +4 Str and Con, -2 Dex, -1 to hit and AC, +2 natural armor that does not add to barkskin,
      and DR 5/evil. Size, reach, space and weapon dice do not change"
  animal-growth:
    level: 5
    condition: enlarged
    amount: 4
    scaled_range: medium_range
    duration: minutes_per_level
    affects: animal
    up_to_size: gargantuan
    harmful: false
    then:
      - gives: [{mark: toughened, lasts: minutes_per_level}, {mark: thick-skinned, amount: 2, lasts: minutes_per_level}]
    left_out: "all but this: a friend has +8 Str, +4 Con, -2 Dex, -1 to hit and AC, and +2 natural armor that does not
      add to barkskin. Size, reach, space and weapon dice do not change"

  # Defences.
  resistance: {level: 0, condition: resistant, range: 5, duration: 10 rounds, uses: unlimited}
  virtue: {level: 0, range: 5, uses: unlimited, then: {gain: {temporary_hp: target.temporary_hp == 0}}}
  mage-armor: {level: 1, condition: mage-armored, amount: 4, range: 5, left_out: stopping incorporeal touches}
  shield:
    {level: 1, condition: force-shielded, range: 0, duration: minutes_per_level, left_out: stopping incorporeal touches}
  shield-of-faith:
    {level: 1, condition: shielded, amount: "min(5, 2 + caster_level // 6)", range: 5, duration: minutes_per_level}
  entropic-shield: {level: 1, condition: arrow-warded, range: 0, duration: minutes_per_level}
  protection-from-evil:
    {level: 1, condition: warded-against-evil, range: 5, duration: minutes_per_level,
     left_out: "all but this: against creatures of that alignment, +2 deflection to AC and +2 resistance to saves, and
       their charm, command, suggestion, geas and dominate spells fail. Earlier control goes on, and summoned creatures
       can touch it"}
  protection-from-good: {base: protection-from-evil, condition: warded-against-good}
  protection-from-chaos: {base: protection-from-evil, condition: warded-against-chaos}
  protection-from-law: {base: protection-from-evil, condition: warded-against-law}
  magic-circle-against-evil:
    {level: 3, range: 5,
     on_cast: {zone: {mark: warded-against-evil, radius: 10, follows: true, lasts: 10 * minutes_per_level}},
     left_out: "all but this: friends and enemies within 10 ft of its subject have the protection spell against that
       alignment. It keeps nobody out"}
  magic-circle-against-good:
    {base: magic-circle-against-evil,
     on_cast: {zone: {mark: warded-against-good, radius: 10, follows: true, lasts: 10 * minutes_per_level}}}
  magic-circle-against-chaos:
    {base: magic-circle-against-evil,
     on_cast: {zone: {mark: warded-against-chaos, radius: 10, follows: true, lasts: 10 * minutes_per_level}}}
  magic-circle-against-law:
    {base: magic-circle-against-evil,
     on_cast: {zone: {mark: warded-against-law, radius: 10, follows: true, lasts: 10 * minutes_per_level}}}
  sanctuary:
    {level: 1, condition: sanctified, amount: difficulty, range: 5, duration: per_level,
     left_out: "all but this: an enemy who begins an action aimed at its subject, even an area, makes one Will save. On
       a failure it loses that action, and aims no more harm at the subject. Attacks of opportunity and blows that turn
       from a fallen target need no save. A second casting gives no new one"}
  shield-other:
    {level: 2, condition: bonded, scaled_range: close_range, then: {gives: [shielded, resistant]},
     on_cast: {to: me, gives: bonded-to-ward},
     left_out: "all but this: +1 deflection to AC and +1 resistance to saves. Its subject takes half of all damage from
       weapons, magic and energy, rounded down, unless a resistance has halved it already. Each friend who has cast
       this spell then takes as much, at any range. It ends if its caster falls"}
  barkskin:
    {level: 2, condition: thick-skinned, amount: "max(2, min(5, 1 + caster_level // 3))", range: 5,
     duration: 10 * minutes_per_level, spares: *lifeless}
  blur: {level: 2, condition: blurred, range: 5, duration: minutes_per_level}
  false-life:
    {level: 2, range: 0, then: {gain: {temporary_hp: "max(0, 1d10 + min(10, caster_level) - temporary_hp)"}}}
  invisibility: {level: 2, condition: invisible, range: 5, duration: minutes_per_level, left_out: the limit on weight}
  invisibility-sphere:
    {base: invisibility, level: 3, area: 10, targets: 100,
     left_out: "all but this: each friend in the area gets an invisibility of its own, which it keeps wherever it goes
       and loses only by its own attack. They do not see each other"}
  greater-invisibility: {level: 4, condition: vanished, range: 5, duration: per_level}
  mislead:
    {level: 6, condition: vanished, range: 0, duration: per_level,
     left_out: "all but this: greater invisibility on its caster, with no double"}
  see-invisibility: {level: 2, condition: keen-eyed, range: 0, duration: 10 * minutes_per_level}
  invisibility-purge:
    {level: 3, range: 0, left_out: a radius of more than 25 ft,
     on_cast: {zone: {mark: exposed, radius: 25, follows: true, lasts: minutes_per_level}}}
  true-seeing:
    {level: 5, condition: true-sighted, range: 5, duration: minutes_per_level,
     left_out: [the limit of 120 ft, "seeing through patterns, phantasms and shadows"]}
  mirror-image:
    {level: 2, condition: mirrored, amount: "min(8, 1d4 + caster_level // 3)", range: 0, duration: minutes_per_level}
  protection-from-arrows:
    {level: 2, condition: arrow-proof, range: 5,
     left_out: "all but this: DR 10/magic against missiles, however much it absorbs"}
  resist-energy:
    level: 2
    range: 5
    then:
      - {if: caster_level < 7, gives: {mark: slightly-fireproof, lasts: 10 * minutes_per_level}}
      - {if: 7 <= caster_level < 11, gives: {mark: fairly-fireproof, lasts: 10 * minutes_per_level}}
      - {if: caster_level >= 11, gives: {mark: highly-fireproof, lasts: 10 * minutes_per_level}}
    left_out: any energy but fire
  protection-from-energy:
    {level: 3, condition: wholly-fireproof, range: 5, duration: 10 * minutes_per_level,
     left_out: "all but this: immunity to fire, however much it absorbs"}
  blink:
    {level: 3, condition: blinking, range: 0, duration: per_level,
     left_out: "all but this: attack rolls on its caster miss 50% of the time, or 20% from one who sees the invisible,
       and its own 20%. It has +2 to hit those who do not. Blindsight and true strike do not get past it. Areas and
       other spells work in full, and walls stop it"}
  displacement: {level: 3, condition: displaced, range: 5, duration: per_level}
  magic-vestment: {level: 3, condition: vested, amount: *each_fourth_level, range: 5}
  death-ward:
    {level: 4, condition: death-warded, range: 5, duration: minutes_per_level, spares: *lifeless,
     left_out: [easing negative levels, a save against death effects that allow none]}
  fire-shield:
    {level: 4, condition: flame-shielded, amount: "min(15, caster_level)", range: 0, duration: per_level,
     left_out: "all but this: cold does half, with or without a save. Whoever hits its caster from within its own
       reach, holding no missile weapon, takes the fire damage, even with a reach weapon or a ray, and despite spell
       resistance"}
  freedom-of-movement:
    {level: 4, condition: unhindered, range: 5, duration: 10 * minutes_per_level,
     then: {removes: [grappled, pinned, entangled, ensnared, rooted, paralyzed, held, slow, hampered]}}
  lesser-globe-of-invulnerability:
    {level: 4, range: 0, harmful: false,
     on_cast: {zone: {mark: globed, radius: 10, lasts: per_level}},
     left_out: "all but this: harmful spells of 3rd level or lower fail on whoever is in a fixed 10 ft radius as they
       land. Zones, summons, helpful spells and spells already at work are not stopped"}
  stoneskin:
    {level: 4, condition: stone-skinned, range: 5, duration: 10 * minutes_per_level,
     left_out: "all but this: DR 10/adamantine, however much it absorbs"}
  spell-resistance:
    {level: 5, condition: spell-resistant, amount: 12 + caster_level, range: 5, duration: minutes_per_level}
  dispel-evil:
    {level: 5, condition: guarded-against-evil, range: 0, duration: per_level,
     left_out: "all but this: +4 deflection to AC against creatures of that alignment"}
  dispel-good: {base: dispel-evil, condition: guarded-against-good}
  dispel-chaos: {base: dispel-evil, condition: guarded-against-chaos}
  dispel-law: {base: dispel-evil, condition: guarded-against-law}
  interposing-hand:
    {level: 5, condition: screened, range: 0, duration: per_level,
     left_out: "all but this: its caster has cover from everyone, so +4 AC and no attacks of opportunity on it. There
       is no hand to slow anyone or be destroyed"}

  # Spells on the mind.
  daze:
    {level: 0, damage_type: mind, scaled_range: close_range, save: will negates, affects: humanoid, up_to_level: 4,
     uses: unlimited,
     then: {if: not target.daze_proof,
            gives: [{mark: dazed, lasts: 1 round}, {mark: daze-proof, lasts: 10 rounds}]}}
  daze-monster:
    {level: 2, damage_type: mind, scaled_range: medium_range, save: will negates, spares: *lifeless, up_to_level: 6,
     then: {if: not target.monster_daze_proof,
            gives: [{mark: dazed, lasts: 1 round}, {mark: monster-daze-proof, lasts: 10 rounds}]}}
  bane:
    {level: 1, condition: cursed, damage_type: [fear, mind], range: 0, area: 50, targets: 100, save: will negates,
     duration: minutes_per_level}
  doom:
    {level: 1, condition: shaken, scaled_range: medium_range, save: will negates, duration: minutes_per_level,
     spares: *lifeless}
  cause-fear:
    level: 1
    damage_type: [fear, mind]
    scaled_range: close_range
    spares: *lifeless
    up_to_level: 5
    distracts: true
    then: &fear_save
      roll: save
      save: will
      then: {gives: {mark: shaken, lasts: 1 round}}
      else: {gives: {mark: frightened, lasts: 1d4 rounds}}
  scare:
    {base: cause-fear, level: 2, scaled_range: medium_range, area: 15, targets: "max(1, caster_level // 3)",
     then: {<<: *fear_save, else: {gives: {mark: frightened, lasts: per_level}}}, picks_targets: true}
  fear:
    {level: 4, damage_type: [fear, mind], cone: 30, spares: *lifeless, distracts: true,
     then: {<<: *fear_save, else: {gives: {mark: panicked, lasts: per_level}}}}
  phantasmal-killer:
    {level: 4, damage_type: [fear, mind], scaled_range: medium_range, save: will negates, spares: *lifeless,
     then: {roll: save, save: fort, then: {harm: 3d6, counts_as: magic}, else: kill},
     left_out: being turned on its caster by telepathy}
  # In a fight, the victim of a charm saves at +5.
  charm-person:
    {level: 1, scaled_range: close_range, affects: humanoid,
     plus: &charm {save: will, save_bonus: 5, condition: charmed}, takes_control: true,
     left_out: "all but this: its victim saves at +5, and then makes no attack and uses no spell, power or item until
       anyone attacks or damages it, or the caster falls. It helps nobody"}
  charm-animal: {base: charm-person, affects: animal}
  charm-monster:
    {level: 4, scaled_range: close_range, spares: *lifeless, plus: *charm, takes_control: true,
     left_out: "all but this: its victim saves at +5, and then makes no attack and uses no spell, power or item until
       anyone attacks or damages it, or the caster falls. It helps nobody"}
  command-undead:
    {level: 2, condition: pacified, scaled_range: close_range, save: will negates, affects: undead,
     left_out: "all but this: its victim, which saves even if it is mindless, makes no attack and uses no spell, power
       or item until anyone attacks or damages it. It takes no orders"}
  suggestion:
    {level: 3, condition: pacified, damage_type: mind, scaled_range: close_range, save: will negates, spares: *lifeless,
     works_by_language: true, takes_control: true,
     left_out: "all but this: its victim makes no attack and uses no spell, power or item until anyone attacks or
       damages it"}
  mass-suggestion:
    {base: suggestion, level: 6, scaled_range: medium_range, area: 15, targets: caster_level,
     picks_targets: true}
  calm-emotions:
    {level: 2, condition: pacified, damage_type: mind, scaled_range: medium_range, area: 20, save: will negates,
     duration: per_level,
     left_out: "all but this: each who fails makes no attack and uses no spell, power or item until anyone attacks or
       damages it, for at most a round per level. Rage, fear, confusion and morale bonuses go on"}
  calm-animals:
    level: 1
    scaled_range: close_range
    area: 15
    targets: 100
    affects: animal
    harmful: true
    on_cast:
      to: caught
      budget: 2d4 + caster_level
      price: &if_affected target.hit_dice_count if target.up and spell.affects_target else 1000
      then:
        if: not (is_resisted or target.immune_to_mind)
        roll: save
        save: will
        against: mind
        else: {gives: {mark: pacified, lasts: minutes_per_level}}
    picks_targets: true
    left_out: "all but this: each animal that fails, of whatever kind, makes no attack and uses no spell, power or item
      until anyone attacks or damages it"
  command-plants:
    level: 4
    scaled_range: close_range
    area: 15
    targets: 100
    affects: plant
    harmful: true
    on_cast:
      to: caught
      budget: 2 * caster_level
      price: *if_affected
      then: {if: not is_resisted, roll: save, save: will, else: {gives: pacified}}
    picks_targets: true
    left_out: "all but this: each plant that fails makes no attack and uses no spell, power or item until anyone
      attacks or damages it. It takes no orders"
  lesser-geas:
    {level: 4, condition: dominated, scaled_range: close_range, save: will negates, casting_time: 1 round,
     spares: *lifeless, up_to_level: 7, works_by_language: true,
     takes_control: true,
     left_out: "all but this: its victim makes no attack and uses no spell, power or item, even if it is hurt, until
       the caster falls"}
  dominate-animal:
    {level: 3, condition: dominated, scaled_range: close_range, save: will negates, duration: per_level,
     casting_time: 1 round, affects: animal, takes_control: true,
     left_out: "all but this: its victim makes no attack and uses no spell, power or item, even if it is hurt, until
       the spell ends or the caster falls. It stays on its own side"}
  dominate-person:
    {level: 5, condition: dominated, scaled_range: close_range, save: will negates, casting_time: 1 round,
     affects: humanoid, takes_control: true,
     left_out: "all but this: its victim makes no attack and uses no spell, power or item, even if it is hurt, until
       the caster falls. It stays on its own side"}
  command:
    {level: 1, condition: commanded, scaled_range: close_range, save: will negates, duration: 1 round,
     spares: *lifeless, works_by_language: true, takes_control: true,
     left_out: "all but this: Halt. Its victim does nothing for a round, and keeps its AC"}
  greater-command:
    {base: command, level: 5, area: 15, targets: caster_level, duration: per_level, repeats: true,
     picks_targets: true,
     left_out: "all but this: Halt. Each victim does nothing and keeps its AC, and saves again as each of its turns
       ends"}
  color-spray:
    level: 1
    damage_type: mind
    cone: 15
    save: will negates
    then:
      let:
        out_cold: 2d4 if target.hit_dice_count <= 2 else 0
        dazzle: 1d4 if target.hit_dice_count <= 4 else 0
      gives:
        - {mark: unconscious, amount: not (target.type_undead or target.type_construct), lasts: (out_cold) rounds}
        - {mark: blinded, lasts: (out_cold + dazzle) rounds}
        - {mark: stunned, lasts: (out_cold + dazzle + 1) rounds}
    works_by_sight: true
  sleep:
    level: 1
    scaled_range: medium_range
    area: 10
    casting_time: 1 round
    on_cast: &slumber
      to: caught
      budget: 4
      price: >
        1000 if target.down or target.helpless or target.type_undead or target.type_construct else target.hit_dice_count
      then:
        if: not (target.immune_to_asleep or target.immune_to_mind or is_resisted)
        roll: save
        save: will
        against: [asleep, mind]
        else: {gives: {mark: asleep, lasts: minutes_per_level}}
    left_out: being woken by a friend
  deep-slumber: {base: sleep, level: 3, scaled_range: close_range, on_cast: {<<: *slumber, budget: 10}}
  hypnotism:
    level: 1
    damage_type: mind
    scaled_range: close_range
    area: 15
    casting_time: 1 round
    on_cast:
      let: {trance: 2d4}
      then:
        to: caught
        budget: 2d4
        price: >
          1000 if target.down or target.is_oblivious or target.type_undead or target.type_construct
          else target.hit_dice_count
        then:
          if: spell.affects_target and not is_resisted
          roll: save
          save: will
          with: {bonus: spell_save_bonus + 2}
          else: {gives: {mark: fascinated, lasts: (trance) rounds}}
  animal-trance:
    level: 2
    scaled_range: close_range
    area: 15
    targets: 100
    affects: [animal, magical-beast]
    harmful: true
    on_cast:
      to: caught
      budget: 2d6
      price: >
        target.hit_dice_count
        if target.up and spell.affects_target and (target.type_animal or target.int < 3) and not target.is_oblivious
        else 1000
      then:
        {if: not is_resisted, roll: save, save: will, against: mind, else: {gives: {mark: fascinated, lasts: 1 round}}}
    picks_targets: true
    left_out: [concentrating to prolong it, taking the nearest in range first]
  hypnotic-pattern:
    level: 2
    scaled_range: medium_range
    area: 10
    on_cast:
      to: caught
      budget: 2d4 + min(10, caster_level)
      price: &if_watching 1000 if target.down or target.is_sightless or target.immune_to_mind else target.hit_dice_count
      then:
        {if: not is_resisted, roll: save, save: will, against: mind, else: {gives: {mark: fascinated, lasts: 2 rounds}}}
    left_out: concentrating to prolong it
    works_by_sight: true
  rainbow-pattern:
    level: 4
    scaled_range: medium_range
    area: 20
    on_cast:
      to: caught
      budget: 24
      price: *if_watching
      then:
        if: not is_resisted
        roll: save
        save: will
        against: mind
        else: {gives: {mark: fascinated, lasts: per_level}}
    left_out: [concentrating to prolong it, leading its victims away, ending for one who loses sight of it]
    works_by_sight: true
  hideous-laughter:
    level: 2
    condition: laughing
    damage_type: mind
    scaled_range: close_range
    save: will negates
    duration: per_level
    spares: [animal, vermin]
    then:
      - gives: prone
      - {after: target.until_turn_ends, if: target.laughing, roll: save, save: will, then: {removes: laughing}}
    left_out: [the bonus of a creature of another type, sparing others of Int 2 or less]
  hold-person:
    {level: 2, condition: held, scaled_range: medium_range, save: will negates, duration: per_level, repeats: true,
     affects: humanoid}
  hold-animal: {base: hold-person, affects: animal}
  hold-monster:
    {level: 5, condition: held, scaled_range: medium_range, save: will negates, duration: per_level, repeats: true,
     spares: *lifeless}
  halt-undead:
    {level: 3, condition: halted, scaled_range: medium_range, area: 15, targets: 3, save: will negates,
     duration: per_level, affects: undead, left_out: no save for the mindless, picks_targets: true}
  touch-of-idiocy:
    {level: 2, condition: addled, amount: 1d6, damage_type: mind, range: 5, attack: touch, harmful: true,
     duration: 10 * minutes_per_level, spares: *lifeless, left_out: losing spells to a low score}
  lesser-confusion:
    {level: 1, condition: confused, scaled_range: close_range, save: will negates, duration: 1 round, harmful: true,
     spares: *lifeless,
     left_out: "all but this: the condition `confused`, whose victim strikes only a neighbour, and acts as usual once
       it is attacked"}
  confusion:
    {level: 4, condition: confused, scaled_range: medium_range, area: 15, save: will negates, duration: per_level,
     harmful: true,
     left_out: "all but this: the condition `confused`, whose victim strikes only a neighbour, and acts as usual once
       it is attacked"}
  song-of-discord:
    {base: confusion, level: 5, condition: discordant, area: 20, works_by_hearing: true,
     left_out: "all but this: on half of its turns, a victim only makes one melee attack on a neighbour, if it has one"}
  crushing-despair: {level: 4, condition: despairing, cone: 30, save: will negates, duration: minutes_per_level}
  feeblemind:
    {level: 5, condition: feebleminded, scaled_range: medium_range, save: will negates,
     left_out: "all but this: its victim casts no spells and uses no spell-like abilities. Its scores, saves, items and
       tactics do not change, and an arcane caster saves as others do"}
  power-word-stun:
    level: 8
    damage_type: mind
    scaled_range: close_range
    then:
      if: target.hp <= 150
      gives: {mark: stunned, lasts: "(4 if target.hp <= 50 else 2 if target.hp <= 100 else 1)d4 rounds"}

  # Spells on the body.
  flare:
    {level: 0, condition: dazzled, scaled_range: close_range, save: fort negates, duration: 10 rounds, uses: unlimited,
     is_targeted: false, singles_out: false, works_by_sight: true}
  touch-of-fatigue:
    {level: 0, condition: fatigued, range: 5, attack: touch, save: fort negates, duration: per_level, harmful: true,
     damage_type: necrotic, uses: unlimited}
  ray-of-enfeeblement:
    level: 1
    scaled_range: close_range
    attack: touch
    harmful: true
    distracts: true
    then:
      let: {loss: "1d6 + min(5, caster_level // 2)"}
      roll: save
      save: fort
      then: {gives: {mark: enfeebled, amount: loss // 2, lasts: per_level}}
      else: {gives: {mark: enfeebled, amount: loss, lasts: per_level}}
  faerie-fire: {level: 1, condition: outlined, scaled_range: long_distance, area: 5, duration: minutes_per_level}
  blindness-deafness:
    {level: 2, condition: blinded, scaled_range: medium_range, save: fort negates, spares: *lifeless,
     forms: deafness}
  deafness:
    {level: 2, condition: deafened, scaled_range: medium_range, save: fort negates, spares: *lifeless, harmful: true}
  blindness: {base: blindness-deafness, forms: []}
  glitterdust:
    {level: 2, condition: blinded, scaled_range: medium_range, area: 10, save: will negates, duration: per_level,
     repeats: true, ignores_resistance: true,
     on_cast: {to: caught, if: not target.globed, gives: {mark: exposed, lasts: per_level}}}
  pyrotechnics:
    {level: 2, condition: blinded, scaled_range: long_distance, area: 120, save: will negates, duration: 1d4+1 rounds,
     works_by_sight: true, left_out: [needing a fire, the smoke]}
  ghoul-touch:
    {level: 2, condition: paralyzed, range: 5, attack: touch, save: fort negates, duration: 1d6+2 rounds,
     affects: humanoid, spares: *lifeless, left_out: the stench}
  gust-of-wind:
    level: 2
    line: 60
    save: fort negates
    up_to_size: small
    distracts: true
    then:
      - gives: prone
      - {if: target.size_modifier >= 2, then: {let: {rolled: 1d4}, push: 10 * rolled, harm: (rolled)d4}}
    left_out: "all but this: once, each Small or smaller creature in the line that fails falls prone. A Tiny or smaller
      one also rolls 1d4 x 10 ft, for 1d4 damage per 10 ft. Bigger ones, shots and fog are not affected, and flyers are
      as others"
  bestow-curse:
    {level: 3, condition: accursed, range: 5, attack: touch, save: will negates, left_out: any curse but the -4}
  ray-of-exhaustion:
    level: 3
    scaled_range: close_range
    attack: touch
    harmful: true
    distracts: true
    then:
      roll: save
      save: fort
      then:
        if: target.fatigued
        then: &exhausting {gives: {mark: exhausted, lasts: minutes_per_level}}
        else: {gives: {mark: fatigued, lasts: minutes_per_level}}
      else: *exhausting
  waves-of-fatigue: {level: 5, condition: fatigued, damage_type: necrotic, cone: 30, harmful: true, spares: *lifeless}
  slow:
    {level: 3, condition: slow, scaled_range: close_range, area: 15, targets: caster_level, save: will negates,
     duration: per_level, picks_targets: true}
  poison:
    {level: 3, range: 5, attack: touch, spares: *lifeless,
     plus: {type: poison, save: fort, drain: {con: 1d3}, every: 1 round, times: 6}}
  contagion:
    {level: 3, range: 5, attack: touch, spares: *lifeless, plus: {type: disease, save: fort, drain: {str: 1d6}},
     left_out: any disease but red ache}
  enervation:
    {level: 4, scaled_range: close_range, attack: touch, spares: *lifeless, plus: {drain: {level: 1d4}},
     distracts: true,
     left_out: [criticals, helping the undead]}
  resilient-sphere:
    {level: 4, condition: enclosed, scaled_range: close_range, save: ref negates, duration: minutes_per_level,
     harmful: true, up_to_size: large,
     left_out: "all but this: an enemy of up to Large size cannot move, attack, cast or use an item. No weapon, breath,
       zone or new spell harms it, no spell heals it, and lasting damage from spells stops. Auras and gazes cross the
       sphere both ways, and regeneration, bleeding and poison go on. Nothing breaks it"}
  baleful-polymorph:
    {level: 5, scaled_range: close_range, save: fort negates, spares: incorporeal,
     then: [{tell: becomes a small animal}, leave],
     left_out: "all but this: a victim who fails its Fortitude save leaves the fight for good, as if it had fled, even
       a shapechanger"}
  dismissal: {level: 4, scaled_range: close_range, save: will negates, affects: extraplanar, then: leave}
  plane-shift:
    {level: 5, range: 5, attack: touch, save: will negates, then: leave,
     left_out: "all but this: one enemy who fails its save leaves the fight for good, as if it had fled"}
  banishment:
    level: 6
    scaled_range: close_range
    area: 15
    targets: 100
    on_cast:
      to: caught
      budget: 2 * caster_level
      price: target.hit_dice_count if target.up and target.type_extraplanar else 1000
      then: {if: not is_resisted, roll: save, save: will, else: leave}
    left_out: the bonus for things that it hates
    picks_targets: true
  holy-word:
    level: 7
    range: 0
    area: 40
    spares: good
    then:
      let: &by_margin {margin: caster_level - target.hit_dice_count}
      if: &within_hearing margin >= 0 and not target.silenced
      then:
        roll: save
        save: will
        then:
          - {if: margin >= 1, gives: {mark: blinded, lasts: 1d4 rounds}}
          - &shaken_off {if: margin >= 5, gives: {mark: paralyzed, lasts: 1 round}}
          - &wounded {if: margin >= 10, harm: "3d6 + min(25, caster_level)", counts_as: magic}
        else:
          - gives: {mark: deafened, lasts: 1d4 rounds}
          - {if: margin >= 1, gives: {mark: blinded, lasts: 2d4 rounds}}
          - &struck_still {if: margin >= 5, gives: {mark: paralyzed, lasts: (10 * 1d10) rounds}}
          - &slain {if: margin >= 10, kill: 1}
    left_out: banishing
  blasphemy:
    base: holy-word
    spares: evil
    then:
      let: *by_margin
      if: *within_hearing
      then:
        roll: save
        save: will
        then:
          - {if: margin >= 1, gives: {mark: enfeebled, amount: 2d6 // 2, lasts: 2d4 rounds}}
          - *shaken_off
          - *wounded
        else:
          - gives: {mark: dazed, lasts: 1 round}
          - {if: margin >= 1, gives: {mark: enfeebled, amount: 2d6, lasts: 2d4 rounds}}
          - *struck_still
          - *slain

  # Zones. One acts on each creature as it comes in, or as that creature's turn starts.
  obscuring-mist:
    {level: 1, range: 0,
     on_cast: {zone: {mark: in-fog, radius: 20, lasts: minutes_per_level}},
     left_out: "all but this: a hit by or on one who is inside misses 20% of the time from 5 ft and 50% from farther,
       where no spell can name its target either. Those outside see across it"}
  fog-cloud:
    {level: 2, scaled_range: medium_range, area: 20, harmful: true, ignores_resistance: true,
     on_cast: {zone: {mark: in-fog, lasts: 10 * minutes_per_level}},
     left_out: "all but this: a hit by or on one who is inside misses 20% of the time from 5 ft and 50% from farther,
       where no spell can name its target either. Those outside see across it"}
  solid-fog:
    {base: fog-cloud, level: 4,
     on_cast: {zone: [{mark: in-solid-fog, lasts: minutes_per_level}, {mark: hampered, lasts: minutes_per_level}]},
     left_out: "all but this: a fog cloud that is difficult ground. Those inside cannot shoot, and have -2 to melee
       attacks and damage. Shots from outside come in"}
  sleet-storm:
    {base: fog-cloud, level: 3, scaled_range: long_distance, area: 40,
     on_cast: {zone: [{mark: in-fog, lasts: per_level}, {mark: hampered, lasts: per_level}]},
     left_out: "all but this: a fog cloud that is difficult ground. Nobody slips"}
  stinking-cloud:
    base: fog-cloud
    level: 3
    on_cast:
      zone:
        mark: in-stinking-fog
        lasts: per_level
        each_turn:
          if: not (target.immune_to_poison or target.type_undead or target.type_construct)
          then:
            roll: save
            save: fort
            against: poison
            needs: not target.nauseated
            else: {gives: {mark: nauseated, lasts: 1d4+1 rounds}}
    left_out: "all but this: a fog cloud. Whoever starts a turn in it saves against poison or is nauseated for 1d4+1
      rounds, and one who is already nauseated gets no save"
  cloudkill:
    base: fog-cloud
    level: 5
    on_cast:
      zone:
        mark: in-killing-fog
        lasts: minutes_per_level
        each_turn:
          if: not (target.immune_to_poison or target.type_undead or target.type_construct)
          then:
            roll: save
            save: fort
            against: poison
            needs: target.hit_dice_count > 3
            then: {roll: drain-con, with: {points: 1d4 if target.hit_dice_count <= 6 else 1d4 // 2}}
            else: {if: target.hit_dice_count <= 6, then: kill, else: {roll: drain-con, with: {points: 1d4}}}
    left_out: "all but this: a fog cloud that does not drift. Whoever starts a turn in it dies with up to 3 Hit Dice.
      With 4 to 6 it saves each time or dies, and loses 1d4 Con if it lives. With more it loses 1d4 Con, or half on a
      save"
  mind-fog:
    {level: 5, condition: befogged, scaled_range: medium_range, area: 20, save: will negates,
     left_out: "all but this: those in the area who fail as it is cast have -10 to Will saves for the fight. No fog
       stays"}
  consecrate:
    {level: 2, scaled_range: close_range, area: 20, harmful: true, ignores_resistance: true,
     on_cast: {zone: on-holy-ground}, left_out: &shrines [altars, its effect on channeled energy and on summons]}
  desecrate:
    {level: 2, scaled_range: close_range, area: 20, harmful: false, on_cast: {zone: on-unholy-ground},
     left_out: *shrines}
  grease:
    {level: 1, scaled_range: close_range, area: 5, save: none, ignores_resistance: true,
     plus: {if: not target.is_flying, save: ref, condition: prone},
     on_cast: {zone: {mark: hampered, lasts: minutes_per_level}},
     left_out: "all but this: those in 9 squares save or fall prone as it is cast, unless they fly. The squares are
       then only difficult ground"}
  entangle:
    level: 1
    scaled_range: long_distance
    area: 40
    harmful: true
    ignores_resistance: true
    on_cast:
      zone:
        - {mark: hampered, lasts: minutes_per_level}
        - mark: hazard-of-vines
          lasts: minutes_per_level
          each_turn:
            if: target.entangled
            then:
              if: >
                not target.cannot_act
                and 1d20 + target.str_bonus + target.str_shift + target.check_modifier >= difficulty
              removes: [entangled, rooted]
            else:
              roll: save
              save: ref
              else: {gives: [{mark: entangled, lasts: minutes_per_level}, {mark: rooted, lasts: minutes_per_level}]}
    left_out: "all but this: difficult ground. Whoever starts a turn in it saves, or is entangled and cannot move. One
      who is caught makes a Str check instead, which takes no action"
  web:
    level: 2
    scaled_range: medium_range
    area: 20
    save: ref negates
    ignores_resistance: true
    condition: ensnared
    harmful: true
    duration: 10 * minutes_per_level
    then:
      after: target.until_turn_ends
      if: target.up and target.ensnared
      then: {if: not target.cannot_act and 1d20 + target.cmb >= difficulty, then: {removes: ensnared}, else: again}
    on_cast: {zone: {mark: hampered, lasts: 10 * minutes_per_level}}
    left_out: "all but this: difficult ground. Those in it as it is cast save, or are grappled until they make a CMB
      check, which comes after each turn and takes no action. It catches nobody later, gives no cover and does not
      burn"
  silence:
    {level: 2, scaled_range: long_distance, area: 20, casting_time: 1 round, harmful: true, ignores_resistance: true,
     on_cast: {zone: {mark: silenced, lasts: per_level}},
     left_out: "all but this: in a fixed circle, everyone is deaf, immune to sonic damage and unable to cast spells or
       read scrolls. Wands and innate powers work, and sound crosses it"}
  spike-growth:
    {level: 3, scaled_range: medium_range, area: 25, harmful: true, ignores_resistance: true,
     on_cast: {zone: among-short-spikes},
     left_out: "all but this: in a fixed circle, each step hurts whoever has no fly speed, with no spell resistance or
       damage reduction. Nobody is lamed"}
  spike-stones: {base: spike-growth, level: 4, area: 30, on_cast: {zone: [among-long-spikes, hampered]}}
  black-tentacles:
    level: 4
    scaled_range: medium_range
    area: 20
    harmful: true
    ignores_resistance: true
    on_cast:
      zone:
        - {mark: hampered, lasts: per_level}
        - mark: hazard-of-tentacles
          lasts: per_level
          each_turn:
            let: {grip: 1d20}
            if: >
              not target.immune_to_grappled and (target.helpless or grip == 20
              or grip > 1 and grip + caster_level + 5 + 5 * target.ensnared >= target.cmd + target.cmd_modifier)
            harm: 1d6 + 4
            counts_as: magic
            type: bludgeoning
            gives:
              - {mark: ensnared, lasts: target.until_turn_ends}
              - {mark: holders-cmb, amount: caster_level + 5, lasts: target.until_turn_ends}
            else: {if: target.holders_cmb == caster_level + 5, removes: [ensnared, holders-cmb]}
    left_out: "all but this: difficult ground. Whoever starts a turn in it meets a grapple check of its own, and on a
      success takes the damage and is grappled until a check fails. It cannot break free"
  wall-of-fire:
    level: 4
    scaled_range: medium_range
    area: 10
    damage_type: fire
    then:
      {harm: "(2d6 + min(20, caster_level) + added_damage) * (1 + target.type_undead)", counts_as: magic, type: fire}
    on_cast:
      zone:
        mark: hazard-of-fire
        lasts: per_level
        each_turn: {if: not is_resisted, harm: 2d4 * (1 + target.type_undead), counts_as: magic, type: fire}
    left_out: "all but this: a circle of 10 ft radius. Those in it take the damage for crossing as it is cast, and
      whoever starts a turn in it takes 2d4, both doubled for the undead. Walking through it is harmless, and it blocks
      no sight. It lasts a round per level"
  wall-of-thorns:
    level: 5
    scaled_range: medium_range
    area: 10
    harmful: true
    ignores_resistance: true
    then:
      harm: 25 - (target.usual_ac - target.dodging_ac + target.overall_ac_modifier + deflection)
      counts_as: magic
      type: piercing
    on_cast: {zone: {mark: among-thorns, lasts: 10 * minutes_per_level}}
    left_out: "all but this: a circle of 10 ft radius. Those in it take the damage as it is cast. Whoever is in it or
      enters it cannot move until it ends, unless it has freedom of movement. It gives no cover, and cannot be cut or
      burned"
  insect-plague:
    level: 5
    scaled_range: long_distance
    area: 10
    casting_time: 1 round
    ignores_resistance: true
    on_cast:
      zone:
        mark: hazard-of-wasps
        lasts: minutes_per_level
        each_turn:
          - {if: not target.enclosed, harm: 2d6}
          - if: not (target.type_undead or target.type_construct or target.enclosed)
            then: {roll: save, save: fort, with: {dc: 13}, else: {gives: {mark: nauseated, lasts: 1 round}}}
    left_out: "all but this: a fixed circle of 10 ft radius. Whoever starts a turn in it takes 2d6, past any damage
      reduction, and saves against DC 13 or is nauseated for a round. There is no poison, and no swarm to kill"
  blade-barrier:
    {level: 6, damage: "(min(15, caster_level))d6", damage_type: force, scaled_range: medium_range, area: 10,
     save: ref negates, left_out: "all but this: one burst of 10 ft radius as it is cast. No wall stays"}

  # Summons.
  summon-monster-i:
    {level: 1, scaled_range: close_range, casting_time: 1 round, summons: {creature: dog, lasts: per_level},
     left_out: [other creatures, the celestial or fiendish template], is_targeted: false, singles_out: false}
  summon-monster-ii: {base: summon-monster-i, level: 2, summons: {creature: wolf, lasts: per_level}}
  summon-monster-iii: {base: summon-monster-i, level: 3, summons: {creature: boar, lasts: per_level}}
  summon-monster-iv: {base: summon-monster-i, level: 4, summons: {creature: lion, lasts: per_level}}
  summon-monster-v: {base: summon-monster-i, level: 5, summons: {creature: dire-lion, lasts: per_level}}
  summon-natures-ally-i: {base: summon-monster-i, left_out: other creatures}
  summon-natures-ally-ii: {base: summon-monster-ii, left_out: other creatures}
  summon-natures-ally-iii: {base: summon-monster-iii, left_out: other creatures}
  summon-natures-ally-iv: {base: summon-monster-iv, left_out: other creatures}
  summon-natures-ally-v: {base: summon-monster-v, left_out: other creatures}
  summon-swarm:
    {level: 2, scaled_range: close_range, casting_time: 1 round, summons: {creature: bat-swarm, lasts: 2 rounds},
     is_targeted: false, singles_out: false,
     left_out: "all but this: a swarm of bats for 2 rounds, which is on its caster's side and attacks one neighbour at
       a time"}
