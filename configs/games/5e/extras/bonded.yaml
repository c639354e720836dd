about: +1 to AC and saves, and half of all damage. Whoever is `bonded-giver` takes as much as it does.
marks:
  bonded:
    ac: 1
    changes: {save_modifier: 1}
    resist: [weapons, spells, acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic,
             radiant, slashing, thunder]
    ends_on: giver falls
  bonded-giver:
    quiet: true
    triggers:
      warding bond: {when: damaged, of: allies, within: 60, if: target.bonded, then: {harm: damage}}
