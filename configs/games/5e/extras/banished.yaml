about: It cannot act, be aimed at or be harmed. It keeps its square.
requires: [common-terms, grappled, out-of-reach]
marks:
  banished:
    harmful: true
    forbids: everything
    changes: {immobile: 1, out_of_reach: 1}
    immune: [weapons, spells, acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic,
             radiant, slashing, thunder]
    triggers:
      slips away: {when: start, then: {removes: grappled}, quiet: true}
