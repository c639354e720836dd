about: The wizard's schools.

features:
  evocation-school:
    about: Its evocations do half its level more damage, and it has small missiles of force.
    group: school
    requires: [added-damage]
    terms:
      intense_damage: max(1, level // 2)
    wraps:
      added_damage: added_damage + (intense_damage if evocation_school and kind == 'spell' else 0)
    pools:
      force_missiles: {most: "max(0, 3 + int_bonus) if evocation_school else 0", about: force missiles}
    spells:
      - {name: force missile, kind: innate, level: 1, uses: unlimited, costs: {force_missiles: 1},
         scaled_range: medium_range, damage: intense_damage + 1d4, damage_type: force, counts_as: magic-missiles}
  universalist-school:
    about: It has no school, and so no extra slots.
    group: school
    left_out: [hand of the apprentice, metamagic mastery]

  # These are known only by name. Each takes the place of the usual school.
  abjuration-school: &unplayed {group: school, left_out: all of it}
  conjuration-school: *unplayed
  divination-school: *unplayed
  enchantment-school: *unplayed
  illusion-school: *unplayed
  necromancy-school: *unplayed
  transmutation-school: *unplayed

unplayed_features: [arcane-bond, elemental-wall]
