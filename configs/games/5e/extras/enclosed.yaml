about: It can do nothing to others, and cannot be harmed. It can drink a potion, or heal itself.
requires: [common-terms, grappled, out-of-reach]
marks:
  enclosed:
    told_as: is shut in a sphere
    harmful: true
    forbids: [attack, move]
    changes: {out_of_reach: 1, loses_grip: 1}
    immune: [weapons, spells, acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic,
             radiant, slashing, thunder]
    triggers:
      slips away: {when: start, then: {removes: grappled}, quiet: true}
wraps:
  can_use: can_use and (not enclosed or (target.distance == 0 and (kind == 'potion' or spell.has_healing)))
  is_resisted: is_resisted or (enclosed and target.distance > 0)
