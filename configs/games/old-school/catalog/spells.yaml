about: >
  The cleric's and the magic-user's spells. A reversed spell has an entry of its own. Where both classes have a spell,
  the plain name is the cleric's, and the magic-user's ends in `-mu`. A turn is 60 rounds. Squares and cubes are circles
  of like area. Where something simpler stands in for a spell, `left_out` is `all but this:` and says what is played.

spells:
  # Damage and death.
  magic-missile:
    {level: 1, damage: 1d6+1, damage_type: force, range: 150, rays: 1 + 2 * ((caster_level - 1) // 5),
     left_out: [sharing the missiles among targets, holding them back]}
  fireball: {level: 3, damage: (caster_level)d6, damage_type: fire, range: 240, area: 20, save: half}
  lightning-bolt:
    {level: 3, damage: (caster_level)d6, damage_type: lightning, line: 60, save: half,
     left_out: [starting the bolt up to 180 ft away, its rebound from walls]}
  cause-light-wounds: {level: 1, damage: 1d6+1, range: 5, attack: armor}
  cause-serious-wounds: {level: 4, damage: 2d6+2, range: 5, attack: armor}
  finger-of-death: {level: 5, damage_type: death, range: 120, save: death negates, then: kill}
  raise-dead: {level: 5, range: 120, affects: undead, save: negates, then: kill, left_out: raising the dead}
  dispel-evil:
    level: 5
    range: 30
    affects: [undead, construct, elemental, enchanted]
    save_penalty: 2
    then: {roll: save, save: spells, then: {gives: turned}, else: kill}
    left_out: "all but this: one undead, construct, elemental or enchanted creature saves at -2 or dies. If it saves, it
      is `turned` for the rest of the fight. There is no ward, and no use on cursed items"
  disintegrate: {level: 6, range: 60, save: death negates, then: kill, left_out: its limit to non-magical creatures}
  flesh-to-stone: {level: 6, condition: petrified, range: 120, save: paralysis negates, spares: [undead, construct]}
  death-spell:
    level: 6
    damage_type: death
    range: 240
    area: 30
    spares: undead
    up_to_level: 7
    on_cast:
      to: caught
      budget: 2 * 4d8
      price: >
        1000 if not spell.affects_target or (target.hit_dice_count == 7 and target.hit_dice_bonus > 0)
        else target.hit_dice_count_in_halves
      if: not is_resisted
      then: {roll: save, save: death, else: kill}

  # Healing and cures.
  cure-light-wounds: {level: 1, healing: 1d6+1, range: 5, spares: [undead, construct], forms: cure-paralysis}
  cure-paralysis: {level: 1, range: 5, harmful: false, then: {removes: [paralyzed, held]}}
  cure-serious-wounds: {level: 4, healing: 2d6+2, range: 5, spares: [undead, construct]}
  cure-disease:
    {level: 3, range: 30, harmful: false, then: {removes: diseased},
     left_out: [killing green slime, stopping a disease's onset or later doses, curing any condition but diseased]}
  remove-curse: {level: 3, range: 5, harmful: false, then: {removes: cursed}}
  remove-curse-mu: {base: remove-curse, level: 4}
  remove-fear:
    level: 1
    range: 5
    harmful: false
    then:
      if: target.frightened
      roll: save
      with: {bonus: target.spells_save + caster_level}
      against: fear
      then: {removes: frightened}
    left_out: [calming one whose morale has failed, any help against later fear]

  # Help.
  bless: {level: 2, range: 60, area: 10, then: {if: not target.engaged, gives: {mark: blessed, lasts: 360 rounds}}}
  haste: {level: 3, condition: haste, range: 240, area: 30, targets: 24, duration: 180 rounds}
  striking:
    {level: 3, condition: hard-striking, range: 30, duration: 60 rounds,
     left_out: "all but this: every weapon of its subject's that does damage, even a bow or a claw, does 1d6 more and
       counts as magic"}
  growth-of-animal:
    {level: 3, condition: overgrown, range: 120, duration: 720 rounds, affects: [animal, snake], spares: enchanted,
     left_out: "all but this: the damage of the animal's blows is doubled, but not a rider's or a hug's. Its size, reach
       and hit points do not change"}
  shield: {level: 1, condition: force-shielded, range: 0, duration: 120 rounds}
  mirror-image: {level: 2, condition: mirrored, amount: 1d4, range: 0, duration: 360 rounds}
  invisibility:
    level: 2
    condition: invisible
    range: 240
    # Casting ends an invisible caster's old spell, but not this one.
    then: &anew {if: target.invisible, then: {next_wave: true, gives: invisible}}
    left_out: "all but this: attack rolls on its subject are at -4, and no harmful spell can single it out, until it
      attacks or casts. Enemies still know where it is"
  invisibility-10-radius:
    {level: 3, condition: invisible, range: 120, area: 10, then: *anew,
     left_out: "all but this: each friend in the area as it is cast has `invisibility` of its own, wherever it then
       goes: -4 to attack rolls on it, and no harmful spell singles it out. Enemies still know where it is"}
  protection-from-evil:
    {level: 1, condition: evil-warded, range: 0, duration: 720 rounds,
     left_out: "all but this: every attack roll on its caster is at -1, and it has +1 to all saves, whatever the enemy's
       alignment. Enchanted creatures can still attack in melee"}
  protection-from-evil-mu: {base: protection-from-evil, duration: 360 rounds}
  protection-from-evil-10-radius:
    level: 4
    range: 0
    area: 10
    on_cast: {to: me, zone: {mark: evil-warded, radius: 10, affects: allies, follows: true, lasts: 720 rounds}}
    harmful: false
    left_out: "all but this: every attack roll on its caster or a friend within 10 ft is at -1, and they have +1 to all
      saves, whatever the enemy's alignment. Enchanted creatures can still attack in melee. It ends if its caster dies"
  protection-from-evil-10-radius-mu: {base: protection-from-evil-10-radius, level: 3}
  protection-from-normal-missiles:
    {level: 3, condition: missile-warded, range: 30, duration: 720 rounds, left_out: its exception for boulders}
  resist-cold:
    {level: 1, condition: cold-warded, range: 0, area: 30, duration: 360 rounds,
     left_out: "all but this: its caster and the friends within 30 ft as it is cast have +2 to saves against cold, and
       take 1 point less from each harm by cold, however many dice it has"}
  resist-fire:
    {level: 2, condition: fire-warded, range: 30, duration: 120 rounds,
     left_out: "all but this: its subject has +2 to saves against fire, and takes 1 point less from each harm by fire,
       however many dice it has. Ordinary fire still burns it"}
  anti-magic-shell:
    {level: 6, condition: spell-warded, range: 0, duration: 720 rounds,
     left_out: "all but this: later harmful spells and wands do nothing to its caster, who cannot cast spells or read
       scrolls. Zones, summoned creatures, helpful spells, earlier spells, innate powers and its own items still work.
       It cannot be dismissed"}

  # Conditions.
  sleep:
    level: 1
    damage_type: mind
    range: 240
    targets: 100                    # the book gives no area
    spares: undead
    up_to_level: 4
    on_cast:
      let: {turns: 4d4}
      then:
        to: caught
        budget: 2d8
        price: >
          1000 if not spell.affects_target or target.invisible or target.asleep or target.immune_to_asleep
          or (target.hit_dice_count == 4 and target.hit_dice_bonus > 0) else max(1, target.hit_dice_count)
        if: not is_resisted
        gives: {mark: asleep, lasts: (60 * turns) rounds}
    forms: sleep-single
  sleep-single:
    level: 1
    damage_type: mind
    range: 240
    spares: undead
    up_to_level: 4
    then:
      if: target.hit_dice_count == 4 and target.hit_dice_bonus == 1
      gives: {mark: asleep, lasts: (60 * 4d4) rounds}
  charm-person:
    level: 1
    damage_type: mind
    range: 120
    affects: humanoid
    spares: undead
    plus: {if: not target.outsized, save: spells, condition: charmed}
    left_out: &friend "all but this: the victim stops attacking, casting, concentrating, using items and tending
      friends, even if it is attacked, and lets go of its holds. It stays on its own side, does not fight for the
      caster, and is still attacked. Its auras and gazes go on"
  charm-monster:
    level: 4
    damage_type: mind
    range: 120
    spares: undead
    plus: {if: target.hit_dice_count + (target.hit_dice_bonus > 0) > 3, save: spells, condition: charmed}
    forms: charm-monster-group
    left_out: *friend
  charm-monster-group:
    level: 4
    damage_type: mind
    range: 120
    targets: 100
    spares: undead
    up_to_level: 3
    on_cast:
      to: caught
      budget: 3d6
      price: >
        1000 if not spell.affects_target or target.invisible or (target.charmed and not target.swaying)
        or (target.hit_dice_count == 3 and target.hit_dice_bonus > 0) else 1
      if: not is_resisted
      then: {roll: save, save: spells, against: charmed, else: {gives: charmed, removes: swaying}}
    left_out: *friend
  snake-charm:
    level: 2
    damage_type: mind
    range: 60
    targets: 100
    affects: snake
    on_cast:
      let: {sway: 1d4 + 1}
      then:
        to: caught
        budget: 2 * caster_level
        price: >
          1000 if not spell.affects_target or target.invisible or target.charmed else target.hit_dice_count_in_halves
        if: not is_resisted
        gives:
          - {mark: charmed, lasts: &sway (sway if target.engaged else 60 * sway) rounds}
          - {mark: swaying, lasts: *sway}
  hold-person:
    level: 2
    damage_type: [mind, paralysis]
    range: 180
    affects: humanoid
    spares: undead
    save_penalty: 2
    plus: &hold {if: not target.outsized, save: spells, condition: held, lasts: 540 rounds}
    forms: hold-person-group
  hold-person-mu:
    base: hold-person
    level: 3
    range: 120
    plus: {<<: *hold, lasts: (60 * caster_level) rounds}
    forms: hold-person-group-mu
  hold-person-group:
    level: 2
    damage_type: [mind, paralysis]
    range: 180
    targets: 100                    # the dice then count only those whom it can affect
    affects: humanoid
    spares: undead
    on_cast: &hold-group
      to: caught
      budget: 1d4
      price: 1000 if not spell.affects_target or target.invisible or target.held or target.outsized else 1
      if: not is_resisted
      roll: save
      save: spells
      else: {gives: {mark: held, lasts: 540 rounds}}
  hold-person-group-mu:
    base: hold-person-group
    level: 3
    range: 120
    on_cast: {<<: *hold-group, else: {gives: {mark: held, lasts: (60 * caster_level) rounds}}}
  hold-monster:
    {level: 5, condition: held, range: 120, save: negates, save_penalty: 2, spares: undead,
     duration: (60 * (6 + caster_level)) rounds, forms: hold-monster-group}
  hold-monster-group:
    level: 5
    damage_type: [mind, paralysis]
    range: 120
    targets: 100
    spares: undead
    on_cast:
      <<: *hold-group
      price: 1000 if not spell.affects_target or target.invisible or target.held else 1
      else: {gives: {mark: held, lasts: (60 * (6 + caster_level)) rounds}}
  confusion:
    level: 4
    damage_type: mind
    range: 120
    area: 30
    targets: 100
    on_cast:
      to: caught
      budget: 3d6
      price: 1 if spell.affects_target else 1000
      if: not is_resisted
      gives: {mark: confused, lasts: 12 rounds}
    left_out: "all but this: on 2 to 5 a victim fights its enemies with weapons only, and on 6 to 8 it does nothing. On
      9 to 12 it makes one attack on its nearest friend with the weapon in hand, even a bow in melee, and neither moves
      nor draws to reach one"
  cause-fear: {level: 1, condition: frightened, range: 120, save: negates, duration: 120 rounds}
  blight: {level: 2, condition: blighted, range: 60, area: 10, targets: 100, save: negates, duration: 360 rounds}
  curse:
    {level: 3, condition: cursed, amount: 4, range: 5, save: negates,
     left_out: "all but this: the victim is at -4 to hit. There is no other curse"}
  curse-mu: {base: curse, level: 4}
  cause-disease: {level: 3, condition: diseased, range: 30, save: negates}
  light:
    level: 1
    range: 120
    plus:
      if: not target.blinded_by_darkness
      save: spells
      condition: blinded
      lasts: 720 rounds
      then: {gives: {mark: blinded-by-light, lasts: 720 rounds}}
    then: {removes: blinded-by-darkness}
  light-mu:
    level: 1
    range: 120
    plus:
      if: not target.blinded_by_darkness
      save: spells
      condition: blinded
      lasts: (60 * (6 + caster_level)) rounds
      then: {gives: {mark: blinded-by-light, lasts: (60 * (6 + caster_level)) rounds}}
    then: {removes: blinded-by-darkness}
  darkness:
    level: 1
    range: 120
    plus:
      if: not target.blinded_by_light
      save: spells
      condition: blinded
      lasts: 720 rounds
      then: {gives: {mark: blinded-by-darkness, lasts: 720 rounds}}
    then: {removes: blinded-by-light}
    left_out: "all but this: one creature saves or is blinded, or else is freed from the blindness of `light`. No area
      is dark"
  darkness-mu:
    level: 1
    range: 120
    plus:
      if: not target.blinded_by_light
      save: spells
      condition: blinded
      lasts: (60 * (6 + caster_level)) rounds
      then: {gives: {mark: blinded-by-darkness, lasts: (60 * (6 + caster_level)) rounds}}
    then: {removes: blinded-by-light}
    left_out: "all but this: one creature saves or is blinded, or else is freed from the blindness of `light`. No area
      is dark"
  continual-light:
    level: 3
    range: 120
    plus:
      if: not target.blinded_by_continual_darkness
      save: spells
      condition: blinded
      then: {gives: blinded-by-continual-light}
    then: {removes: blinded-by-continual-darkness}
    left_out: "all but this: one creature saves or is blinded, or else is freed from the blindness of
      `continual-darkness`. No area is in daylight"
  continual-light-mu:
    level: 2
    range: 120
    plus:
      if: not target.blinded_by_continual_darkness
      save: spells
      condition: blinded
      then: {gives: blinded-by-continual-light}
    then: {removes: blinded-by-continual-darkness}
  continual-darkness:
    level: 3
    range: 120
    plus:
      if: not target.blinded_by_continual_light
      save: spells
      condition: blinded
      then: {gives: blinded-by-continual-darkness}
    then: {removes: blinded-by-continual-light}
    left_out: "all but this: one creature saves or is blinded, or else is freed from the blindness of `continual-light`.
      No area is dark"
  continual-darkness-mu: {base: continual-darkness, level: 2}
  phantasmal-force:                 # an attack that seems to kill
    level: 2
    range: 240
    area: 10
    plus:
      # Only its caster is at no distance.
      if: target.distance > 0 and not (target.blinded or target.asleep or target.unconscious)
      save: spells
      condition: unconscious
      lasts: (60 * 1d4) rounds
    left_out: "all but this: one attack that seems to kill, with no concentration and no bonus to save. Each in the
      area, even a friend or one of the undead, saves or is unconscious for 1d4 turns. It spares its caster, the blinded
      and those asleep or unconscious"
  feeblemind:
    {level: 5, condition: feebleminded, range: 240, save: negates, save_penalty: 4,
     left_out: "all but this: the victim, even a cleric, cannot cast spells or read scrolls, and stops concentrating. It
       fights, and uses other items and innate powers, as before"}
  polymorph-others:
    {level: 4, condition: polymorphed, range: 60, save: negates, spares: [undead, construct],
     left_out: "all but this: the victim stops attacking, casting, concentrating, using items and tending friends, even
       if it is attacked, and lets go of its holds. It keeps its side, AC, speed, size, type, defences, regeneration,
       auras and gazes, and still harms those who hit it or whom it has swallowed"}

  # Zones.
  web:
    level: 2
    range: 10
    area: 5
    on_cast:
      zone:
        mark: enmeshed
        lasts: 2880 rounds
        then: {gives: {mark: entangled, lasts: (2 if target.type_giant else 4 if target.str > 18 else 60 * 2d4) rounds}}
    left_out: "all but this: whoever is in the web or enters it, even a flyer, cannot move for 2d4 turns: 2 rounds for a
      giant, and 4 with Str above 18. It still attacks and casts. The web blocks no attack, and does not burn"
  silence-15-radius:
    level: 2
    range: 180
    harmful: true
    then:
      roll: save
      save: spells
      then: {zone: {mark: silenced, radius: 15, lasts: 720 rounds}}
      else: {zone: {mark: silenced, radius: 15, lasts: 720 rounds, follows: true}}
  cloudkill:
    level: 5
    range: 30
    area: 15
    on_cast:
      zone:
        mark: fogged
        lasts: 360 rounds
        then:
          - &fumes
            if: target.fogged_in_round != round
            then:
              - gives: {mark: fogged-in-round, amount: round, lasts: 1 round}
              - {harm: 1, type: poison}
              - {if: target.hit_dice_count < 5 and not target.immune_to_poison, roll: save, save: death, else: kill}
          - {after: 1 round, only_one: fumes, if: target.up and target.fogged, then: [*fumes, again]}
    left_out: "all but this: a cloud that stays where it is cast, and hides nothing. Once a round, each one inside takes
      1 poison damage and, if it has under 5 Hit Dice, saves or dies"
  insect-plague:
    level: 5
    range: 480
    area: 30
    concentration: 8640 rounds
    on_cast:
      zone: {mark: swarmed, then: {if: target.hit_dice_count + (target.hit_dice_bonus > 0) <= 2, gives: turned}}
    left_out: "all but this: a swarm that stays where it is cast, hides nothing and needs no open air. Anyone of up to 2
      Hit Dice who is in it or enters it is `turned` until the spell ends, and so soon leaves the field"
  wall-of-fire:
    level: 4
    range: 60
    area: 10
    concentration: true
    on_cast: {zone: {mark: fire-ringed, then: &penned {if: target.hit_dice_count < 4, gives: penned}}}
    left_out: "all but this: a ring of 10 ft radius. One of 4 Hit Dice or more who moves in or out, even a flyer, takes
      1d6 fire, doubled for the undead and creatures of cold. A weaker one can walk in unharmed, but cannot move once
      inside. Sight, attacks and spells pass through"
  wall-of-ice:
    level: 4
    range: 120
    area: 10
    on_cast:
      zone: {mark: ice-ringed, lasts: 720 rounds, then: {<<: *penned, gives: {mark: penned, lasts: 720 rounds}}}
    left_out: "all but this: a ring of 10 ft radius. One of 4 Hit Dice or more who moves in or out, even a flyer, takes
      1d6 cold, doubled for creatures of fire. A weaker one can walk in unharmed, but cannot move once inside. Sight,
      attacks and spells pass through"
  growth-of-plants:
    level: 4
    range: 120
    area: 30
    on_cast: {zone: thicketed}
    left_out: "all but this: a circle of 30 ft radius, on any ground. Whoever is in it or enters it cannot move, unless
      it has `fly` or is huge or larger. It still attacks and casts, and has no cover"
  transmute-rock-to-mud:
    {level: 5, range: 120, area: 30, on_cast: {zone: mired},
     left_out: "all but this: a circle of 30 ft radius, on any ground. In it, one without `fly` moves at a tenth of its
       speed, but at least 5 ft a round. Nobody gets stuck"}

  # Summons.
  sticks-to-snakes:
    {level: 4, range: 120, summons: {creature: conjured-snake, count: 2d8, lasts: 360 rounds},
     left_out: "all but this: 2d8 snakes with no poison fight for the caster, who needs no sticks"}
  animate-dead:
    {level: 5, range: 60, summons: {creature: animated-skeleton, count: caster_level, most: 14},
     left_out: "all but this: a skeleton of 1 Hit Die for each caster level, up to 14, fights for the caster, who needs
       no corpses"}
  conjure-elemental:
    {base: conjure-earth-elemental, forms: [conjure-air-elemental, conjure-fire-elemental, conjure-water-elemental]}
  conjure-earth-elemental:
    {level: 5, range: 240, concentration: true, summons: conjured-earth-elemental,
     left_out: "all but this: the elemental fights for its caster, who does nothing else, and vanishes when that
       concentration ends. It never turns on its caster, cannot be dismissed, needs none of its element, and has no
       daily limit"}
  conjure-air-elemental:
    {base: conjure-earth-elemental, summons: conjured-air-elemental,
     left_out: "all but this: the elemental fights for its caster, who does nothing else, and vanishes when that
       concentration ends. It never turns on its caster, cannot be dismissed, needs none of its element, and has no
       daily limit. It has no whirlwind"}
  conjure-fire-elemental: {base: conjure-earth-elemental, summons: conjured-fire-elemental}
  conjure-water-elemental:
    {base: conjure-earth-elemental, summons: conjured-water-elemental,
     left_out: "all but this: the elemental fights for its caster, who does nothing else, and vanishes when that
       concentration ends. It never turns on its caster, cannot be dismissed, needs none of its element, and has no
       daily limit. It is 15 ft wide, goes anywhere on land, and gains nothing from water"}
  invisible-stalker:
    {level: 6, range: 0, summons: invisible-stalker,
     left_out: "all but this: a monster with the stalker's figures fights for the caster. It is seen and attacked like
       any other, and surprises nobody"}

  turn-undead:
    kind: innate
    range: 60                       # the book gives none
    targets: 100
    affects: undead
    on_cast:
      let: {result: 2d6, pool: 2d6}
      then:
        - to: caught
          if: spell.affects_target and not target.turned and result < turning_needs
          tell: is unmoved
        - to: caught
          # One is always affected. The hundreds count half Hit Dice, and the rest puts the weakest first.
          budget: 200 * pool + 99
          price: >
            10000 if not spell.affects_target or (target.turned_by_cleric and turning_margin < 3)
            or result < turning_needs
            else 100 * min(2 * pool, target.hit_dice_count_in_halves) + target.turning_column
          if: turning_margin >= 3
          then: kill
          else: {gives: [turned, turned-by-cleric]}

  # Other spellings.
  fire-ball: {base: fireball}
  cause-lt.-wounds: {base: cause-light-wounds}
  cause-sr.-wounds: {base: cause-serious-wounds}
  silence: {base: silence-15-radius}
  silence-15'-radius: {base: silence-15-radius}
  silence-15’-radius: {base: silence-15-radius}
  invisibility-10'-radius: {base: invisibility-10-radius}
  invisibility-10’-radius: {base: invisibility-10-radius}
  protection-from-evil-10'-radius: {base: protection-from-evil-10-radius}
  protection-from-evil-10’-radius: {base: protection-from-evil-10-radius}

unplayed_spells:
  [clairvoyance, commune, contact-higher-plane, control-weather, create-food, create-water, detect-evil,
   detect-invisible, detect-magic, dimension-door, dispel-magic, esp, find-traps, floating-disc, fly, geas,
   hallucinatory-terrain, hold-portal, infravision, knock, know-alignment, levitate, locate-object, lower-water,
   magic-jar, massmorph, move-earth, neutralize-poison, part-water, pass-wall, polymorph-self, projected-image,
   purify-food-and-water, quest, read-languages, read-magic, reincarnation, remove-geas, remove-quest,
   speak-with-animals, speak-with-plants, stone-to-flesh, telekinesis, teleport, transmute-mud-to-rock, mud-to-rock,
   ventriloquism, wall-of-stone, water-breathing, wizard-eye, wizard-lock]
