about: The paladin's smite, healing and auras.

features:
  smite-evil:
    about: >
      Against one evil enemy it adds its Cha bonus to hit and to AC and its level to damage, and ignores damage
      reduction.
    parameters: {daily_smites: (level + 2) // 3}
    terms:
      # The marks add to these only against the one who is smitten.
      smites_target: 0
      first_smite: 0
      smite_bonus: max(0, cha_bonus + cha_shift) if smite_evil and smites_target else 0
      is_archfoe: type_outsider or type_dragon or type_undead
    pools:
      smites: {most: daily_smites if smite_evil else 0}
    marks:
      smiting: {on_target: true, changes: {smites_target: 1}, quiet: true}
      yet-to-smite: {on_target: true, changes: {first_smite: 1}, quiet: true}
    offers:
      smite evil:
        when: begins an action
        if: action in ('attack', 'charge') and target.type_evil and is_in_view and not smites_target
        # It is not wasted on the least of several, or on one who is about to fall.
        usually: target.hp >= 4 * level and (target.hit_dice_count >= level // 2 or enemies == 1)
        costs: {smites: 1}
        then: {gives: [smiting, {mark: yet-to-smite, amount: target.is_archfoe}]}
    riders:
      first smite: {if: first_smite, to: me, removes: yet-to-smite}
    wraps:
      overall_attack_modifier: overall_attack_modifier + smite_bonus
      weapon_damage_modifier: weapon_damage_modifier + (level * (smites_target + first_smite) if smite_evil else 0)
      ignores_dr: ignores_dr or smite_evil and smites_target
      deflection: max(deflection, target.smite_bonus)
    with_turns:
      offers: {smite evil: {costs: {quick_actions_left: 1}}}
  divine-grace:
    about: It adds its Cha bonus to its saves.
    changes: {usual_fort: &grace "max(0, cha_bonus)", usual_ref: *grace, usual_will: *grace}
  lay-on-hands:
    about: Its touch heals 1d6 for every two levels, as a swift action on itself, or harms the undead as much.
    parameters: {daily_touches: level // 2 + cha_bonus}
    terms:
      touch_dice: max(1, level // 2)
      mercies: 0
    pools:
      healing_touches: {most: "max(0, daily_touches) if lay_on_hands else 0"}
    spells:
      - &touch
        name: lay on hands
        kind: innate
        uses: unlimited
        costs: {healing_touches: 1}
        range: 5
        healing: (touch_dice)d6
        spares: [undead, construct]
        usually: 4 * target.hp <= target.max_hp
        then:
          - {if: mercies >= 1, removes: sickened}
          - {if: mercies >= 2, removes: dazed}
          - {if: mercies >= 3, removes: nauseated}
          - {if: mercies >= 4, removes: [paralyzed, held]}
      - {<<: *touch, name: lay on hands (self), range: 0, quickened: true, usually: max_hp - hp >= 4 * touch_dice}
      - {name: lay on hands (to harm), kind: innate, uses: unlimited, costs: {healing_touches: 1}, range: 5,
         attack: touch, damage: (touch_dice)d6, damage_type: positive, affects: undead,
         usually: target.hp <= 3 * touch_dice}     # a smite does more, which an estimate of the sword leaves out
  extra-lay-on-hands: {about: Two more uses of lay on hands., requires: [lay-on-hands], changes: {daily_touches: 2}}
  mercy:
    about: Lay on hands also ends sickening; from level 6, a daze; from 9, nausea; and from 12, paralysis.
    requires: [lay-on-hands]
    changes: {mercies: level // 3}
  channel-positive-energy:
    about: For two uses of lay on hands, it heals its living friends or harms the undead within 30 ft.
    requires: [lay-on-hands]
    spells:
      - {name: channel positive energy (to heal), kind: innate, uses: unlimited, costs: {healing_touches: 2}, range: 0,
         area: 30, healing: ((level + 1) // 2)d6, spares: [undead, construct], usually: allies_down > 0}
      - {name: channel positive energy (to harm), kind: innate, uses: unlimited, costs: {healing_touches: 2}, range: 0,
         area: 30, targets: 100, damage: ((level + 1) // 2)d6, damage_type: positive, save: will half, affects: undead}
  aura-of-courage:
    about: It is immune to fear, and its allies within 10 ft have +4 to saves against it.
    immune: fear
    marks: {heartened: {saves_against: {fear: 4}, quiet: true}}
    triggers:
      aura-of-courage:
        when: start
        then: {zone: {mark: heartened, radius: 10, follows: true, affects: allies}}
        quiet: true
  aura-of-resolve:
    about: It is immune to charms, and its allies within 10 ft have +4 to saves against them.
    immune: charmed
    marks: {resolute: {saves_against: {charmed: 4}, quiet: true}}
    triggers:
      aura-of-resolve:
        when: start
        then: {zone: {mark: resolute, radius: 10, follows: true, affects: allies}}
        quiet: true
  divine-health: {about: It is immune to disease., immune: disease}
  divine-bond:
    about: With a standard action, it adds 1 to its weapon's enhancement, and 1 more at levels 8 and 11.
    marks: {spirit-armed: {harmful: false, quiet: true}}
    wraps:
      added_enhancement: >
        min(max(0, 5 - magic_bonus), added_enhancement + spirit_armed) if divine_bond else added_enhancement
    spells:
      {name: divine bond, kind: innate, range: 0, condition: spirit-armed, amount: "max(1, (level - 2) // 3)",
       duration: 10 * level * ruleset.round, uses: unlimited, costs: {bond_calls: 1},
       usually: nearest.distance > 2 * speed + reach}
    pools:
      bond_calls: {most: "max(1, (level - 1) // 4) if divine_bond else 0"}
  detect-evil: {about: "It knows who is evil, so it never wastes a smite."}
  aura-of-good: {about: Its goodness can be detected.}

unplayed_features: [aura-of-justice, extra-mercy]
