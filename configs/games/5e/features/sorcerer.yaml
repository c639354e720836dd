unplayed_features: [careful-spell, distant-spell, empowered-spell, extended-spell, subtle-spell]

features:
  draconic-resilience:
    about: Its AC without armor is 13 + its Dex bonus. The class also gives it one more hit point a level.
    changes: {armor_class: 3 if armor_weight == 'none' else 0}
  elemental-affinity:
    about: It adds its Cha bonus to one damage roll of a spell that does its dragon ancestor's type of damage.
    requires: [bonus-damage]
    left_out: buying resistance
    terms:
      is_ancestral: 0
    changes: {bonus_damage: cha_bonus if is_ancestral else 0}
  red-dragon-ancestor: &fire
    about: Its Elemental Affinity is for fire.
    group: dragon ancestor
    requires: [elemental-affinity]
    changes:
      is_ancestral: >
        type in ('fire-bolt', 'produce-flame', 'burning-hands', 'scorching-ray', 'fireball', 'wall-of-fire',
        'fire-storm')
  gold-dragon-ancestor: *fire
  brass-dragon-ancestor: *fire
  blue-dragon-ancestor: &lightning
    <<: *fire
    about: Its Elemental Affinity is for lightning.
    changes: {is_ancestral: "type in ('shocking-grasp', 'lightning-bolt', 'chain-lightning')"}
  bronze-dragon-ancestor: *lightning
  white-dragon-ancestor: &cold
    <<: *fire
    about: Its Elemental Affinity is for cold.
    changes: {is_ancestral: "type in ('ray-of-frost', 'ice-storm', 'cone-of-cold', 'freezing-sphere')"}
  silver-dragon-ancestor: *cold
  black-dragon-ancestor: &acid
    <<: *fire
    about: Its Elemental Affinity is for acid.
    changes: {is_ancestral: "type in ('acid-splash', 'acid-arrow')"}
  copper-dragon-ancestor: *acid
  green-dragon-ancestor:
    <<: *fire
    about: Its Elemental Affinity is for poison.
    changes: {is_ancestral: type == 'poison-spray'}

  font-of-magic:
    about: It has a sorcery point a level. With no slot left, a bonus action turns points into the best slot they buy.
    requires: [lowest-slot, spell-slots]
    left_out: turning slots into points
    terms:
      slot_to_create: >
        5 if sorcery_points >= 7 and level >= 9 else 4 if sorcery_points >= 6 and level >= 7
        else 3 if sorcery_points >= 5 else 2 if sorcery_points >= 3 else 1
    pools:
      sorcery_points: {most: level if font_of_magic else 0}
    offers:
      flexible casting:
        when: begins a turn
        if: sorcery_points >= 2 and not lowest_slot
        then:
          let: {made: slot_to_create}
          spend: {sorcery_points: made + 1 + (made >= 3)}
          gain:
            {spell_slots_1: made == 1, spell_slots_2: made == 2, spell_slots_3: made == 3, spell_slots_4: made == 4,
             spell_slots_5: made == 5}
    with_turns:
      offers: {flexible casting: {costs: {quick_actions_left: 1}}}
  quickened-spell:
    about: For 2 sorcery points a harmful spell takes its bonus action, which leaves the action for a cantrip.
    requires: [font-of-magic]
    with_turns:
      offers:
        # It is paid for as the spell lands, and gives back the action that the spell took.
        quickened spell:
          told_as: has cast that as a Quickened Spell, with a bonus action
          when: casts a harmful spell
          if: taking_turn and not actions_left
          usually: enemies and level >= 5
          costs: {sorcery_points: 2, quick_actions_left: 1}
          then: {gain: {actions_left: 1, movement: action_movement}, spend: {spells_left: 1}}
    on_a_timeline:
      left_out: any but the usual damaging spells of level 1 or more
      variants:
        quickened:
          of: [burning-hands, magic-missile, scorching-ray, shatter, fireball, lightning-bolt, blight, ice-storm,
               cone-of-cold, chain-lightning, disintegrate]
          quickened: true
          costs: {sorcery_points: 2}
  twinned-spell:
    about: For a sorcery point a level, a spell with one target has two, as in `twinned haste`.
    requires: [font-of-magic]
    left_out: any but fire bolt, haste, greater invisibility and polymorph
    variants:
      twinned: {of: [haste, greater-invisibility, polymorph], targets: 2, costs: {sorcery_points: spell_level}}
    rolls:
      # A spell's own attack is rolled once for all its targets.
      twinned-bolt:
        counts_as: attack
        let:
          ac: target.usual_ac + target.against_missiles + for_cover
          bonus: spell_to_hit + missile_attack_modifier
          roll: attack_roll
          hit: not is_diverted and (roll == sure_hit or (roll != sure_miss and roll + bonus >= ac))
          critical: hit and (roll == sure_hit or is_sure_critical) and not target.immune_to_criticals
        succeeds: hit
        then: {harm: (cantrip_dice * (1 + critical))d10 + bonus_damage}
    spells:
      {name: twinned fire bolt, type: fire-bolt, level: 0, uses: unlimited, range: 120, targets: 2, harmful: true,
       damage_type: fire, needs: enemies > 1, costs: {sorcery_points: 1}, then: {roll: twinned-bolt}}
  heightened-spell:
    about: For 3 sorcery points, one target has disadvantage on its first save against a spell.
    requires: [font-of-magic, taking-turn]
    pools:
      heightenings: {most: 1, per_turn: true}
    offers:
      heightened spell:
        during: save
        by: me
        if: taking_turn and target.distance > 0 and not hindered
        usually: save_name in ('wis', 'cha')
        costs: {sorcery_points: 3, heightenings: 1}
        adds: {hindered: 1}
