about: The paladin, under the Oath of Devotion.

features:
  lay-on-hands:
    about: An action that heals by touch, from a day's pool of five hit points a level.
    pools:
      healing_pool: {most: 5 * level if lay_on_hands else 0}
    spells:
      - name: lay on hands
        kind: innate
        level: 0
        range: 5
        uses: unlimited
        # The agent weighs a full pool, so this keeps it from spending an action on the last few points.
        usually: target.down or (target.hp <= target.max_hp / 3 and healing_pool >= 2 * level)
        needs: healing_pool
        spares: [undead, construct]
        healing: healing_pool
        then: {to: me, spend: {healing_pool: target.max_hp - target.hp}}
    left_out: curing poison and disease

  divine-smite:
    about: On a melee hit, a spell slot adds 2d8 radiant damage, and 1d8 more for each higher level or an unholy target.
    requires: [spell-slots]
    terms:
      is_unholy: type_undead or type_fiend
      lowest_smite: 1 if spell_slots_1 else 2 if spell_slots_2 else 3 if spell_slots_3 else 4 if spell_slots_4 else 0
      highest_smite: 4 if spell_slots_4 else 3 if spell_slots_3 else 2 if spell_slots_2 else 1 if spell_slots_1 else 0
    riders:
      divine smite:
        if: melee and lowest_smite
        roll: smite
        with: {factor: dice_factor, hp_left: target.hp - dealt}
    rolls:
      smite:
        let:
          factor: 1
          hp_left: 0
          slot_level: highest_smite if hp_left > 5 * factor * (highest_smite + 1) else lowest_smite
          taken: false
        succeeds: taken
        then: {name: divine smite, harm: (factor * (slot_level + 1 + target.is_unholy))d8, type: radiant}
    offers:
      divine smite:
        during: smite
        by: me
        usually: hp_left > 4 and not target.immune_to_radiant
        costs:
          spell_slots_1: slot_level == 1
          spell_slots_2: slot_level == 2
          spell_slots_3: slot_level == 3
          spell_slots_4: slot_level == 4
        adds: {taken: 1}

  improved-divine-smite:
    about: Each hit with a melee weapon does 1d8 more radiant damage.
    riders:
      improved divine smite:
        {if: melee and kind != 'unarmed', name: improved divine smite, harm: (dice_factor)d8, type: radiant}

  divine-health:
    about: It is immune to disease.
    immune: disease

  sacred-weapon:
    about: Its Channel Divinity, as an action, adds Cha to hit for a minute and makes its weapon magic.
    pools:
      oath_channels: {most: 1 if sacred_weapon or turn_the_unholy else 0, restored_by: short rest}
    requires: [turn-the-unholy]
    spells:
      - {name: sacred weapon, kind: innate, level: 0, range: 0, uses: unlimited, costs: {oath_channels: 1},
         harmful: false, condition: wielding-a-sacred-weapon, duration: 10 rounds}
    marks:
      wielding-a-sacred-weapon:
        {told_as: is wielding a sacred weapon, harmful: false, melee_attack: "max(1, cha_bonus)", ends_on: giver falls}
    wraps:
      strikes_as_magic: strikes_as_magic or (sacred_weapon and melee and wielding_a_sacred_weapon)

  turn-the-unholy:
    about: Its Channel Divinity, as an action, drives off fiends and undead within 30 ft who fail a Wis save.
    requires: [sacred-weapon, turned]
    spells:
      - name: turn the unholy
        kind: innate
        level: 0
        range: 0
        area: 30
        targets: 25
        uses: unlimited
        costs: {oath_channels: 1}
        affects: [fiend, undead]
        save: wis negates
        harmful: true
        then: {gives: {mark: turned, lasts: 10 rounds, ends_on: damage}}

  aura-of-protection:
    about: While it is conscious, it and its friends within 10 ft add its Cha bonus to saves.
    requires: [paladin-auras]
  aura-of-devotion:
    about: While it is conscious, it and its friends within 10 ft cannot be charmed.
    requires: [paladin-auras]
  aura-of-courage:
    about: While it is conscious, it and its friends within 10 ft cannot be frightened.
    requires: [paladin-auras]

  divine-sense: {about: It senses fiends and undead. In a fight everyone knows where everyone is.}
