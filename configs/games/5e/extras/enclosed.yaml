about: It can do nothing to others, and cannot be harmed.
marks:
  enclosed:
    told_as: is shut in a sphere
    harmful: true
    forbids: [attack, cast, use, move]
    immune: [weapons, spells, acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic,
             radiant, slashing, thunder]
wraps:
  can_use: can_use and (spell.area or not target.enclosed)
