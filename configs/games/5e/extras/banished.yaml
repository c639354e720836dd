about: It cannot act, be aimed at or be harmed. It keeps its square.
requires: [common-terms]
marks:
  banished:
    harmful: true
    forbids: everything
    changes: {immobile: 1}
    immune: [weapons, spells, acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic,
             radiant, slashing, thunder]
wraps:
  can_use: can_use and (spell.area or not target.banished)
