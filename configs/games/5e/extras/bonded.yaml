about: +1 to AC and saves, and half of all damage. Whoever is `bonded-giver` takes as much as it does.
requires: [out-of-reach]
terms:
  is_bonded_to_target: 0
marks:
  bonded:
    told_as: is under warding bond
    ac: 1
    changes: {save_modifier: 1}
    resist: [weapons, spells, acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic,
             radiant, slashing, thunder]
    ends_on: giver falls
  # The two ends of one bond. A new casting on either creature removes its end, and so ends that bond.
  bond-received:
    quiet: true
    ends_on: giver falls
    triggers: &breaks {bond breaks: {when: ends, then: end_spell, quiet: true}}
  bond-given:
    quiet: true
    stacks: separate
    on_target: true
    changes: {is_bonded_to_target: 1}
    triggers: *breaks
  # Only one of these counts, so a caster with several bonds shares each wound once.
  bonded-giver:
    quiet: true
    triggers:
      warding bond:
        when: [damaged, damaged while down]
        of: anyone
        within: 60
        if: target.bonded and is_bonded_to_target and not out_of_reach
        then: {harm: damage}
  bonded-to-itself:
    quiet: true
    triggers:
      # It is no blow, or it would be halved and set this off again.
      own warding bond: {when: damaged, if: bonded, then: {bleed: damage}}
