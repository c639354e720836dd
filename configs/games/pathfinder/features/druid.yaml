about: The druid's wild shape and defences. Its domains are the cleric's.

features:
  wild-shape:
    about: It becomes a leopard or, from level 6, a tiger that pounces, and loses the use of its armor and weapons.
    left_out: [other forms, "grab, rake and a Large form's space"]
    requires: [spell-slots]
    terms:
      is_of_form: type in ('beast-bite', 'beast-claw')
      form_size_modifier: -1 if level >= 6 else 0
      # The weapons have the dice of a leopard.
      tiger_dice: 2d6 if type == 'beast-bite' else 1d8
      form_is_barred: melee and not is_of_form or missile or not (melee or is_own_magic)
    pools:
      wild_shapes: {most: "max(1, level // 2 - 1) if wild_shape else 0", about: uses of wild shape}
    marks:
      wild-shaped:
        told_as: is in wild shape
        attack: form_size_modifier - size_modifier
        ac: form_size_modifier - size_modifier
        changes:
          str_shift: 2 if level >= 6 else 1
          dex_shift: -1 if level >= 6 else 0
          usual_ac: (4 if level >= 6 else 2) - armor_bonus - shield
          speed: (40 if level >= 6 else 30) - speed
        harmful: false
    wraps:
      is_polymorphed: is_polymorphed or wild_shaped
      weapon_harm: tiger_dice + damage_bonus + weapon_damage_modifier if is_of_form and level >= 6 else weapon_harm
      can_use: can_use and not (wild_shaped and (form_is_barred or kind == 'spell' and not natural_spell))
      charge_is_full_attack: charge_is_full_attack or wild_shape and level >= 6 and (is_of_form or not melee)
    weapons:
      - {name: bite, type: beast-bite, kind: natural, dice: 1d6, needs: wild_shaped,
         damage_type: [bludgeoning, piercing, slashing]}
      - &claw
        {name: left claw, type: beast-claw, kind: natural, dice: 1d3, needs: wild_shaped,
         damage_type: [bludgeoning, slashing]}
      - {<<: *claw, name: right claw}
    offers:
      wild-shape:
        when: begins a turn
        if: not wild_shaped
        # It costs a turn and much AC. That beats a scimitar, but not even the least of its spells and rays.
        usually: >
          spell_slots_1 + spell_slots_2 + spell_slots_3 + spell_slots_4 + spell_slots_5 + storm_bursts == 0
        costs: {wild_shapes: 1}
        then: {gives: wild-shaped}
    with_turns:
      offers: {wild-shape: {costs: {actions_left: 1, movement: stride}}}
    on_a_timeline:
      offers: {wild-shape: {then: {delay: ruleset.round / 2}}}
  natural-spell: {about: It casts spells while in wild shape.}
  venom-immunity: {about: Poison does nothing to it., immune: poison}

  nature-sense: {about: A bonus to Knowledge (nature) and Survival.}
  wild-empathy: {about: "It can win over animals, given a minute."}
  trackless-step: {about: It leaves no trail.}

unplayed_features: [animal-companion, resist-natures-lure]
