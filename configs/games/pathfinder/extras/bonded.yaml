about: It takes half of the damage from weapons, magic and energy. An ally who is `bonded-to-ward` takes as much.
marks:
  bonded:
    told_as: is under shield other
    harmful: false
    resist: &shared [weapons, magic, bludgeoning, piercing, slashing, acid, cold, fire, lightning, thunder]
    ends_on: giver falls
    triggers:
      sharing:
        when: damaged
        type: *shared
        then: {to: friends, within: 1200, if: target.bonded_to_ward, name: shared wound, harm: damage}
        quiet: true
  bonded-to-ward: {quiet: true}
