about: Shut in, so that it can do no harm, and no weapon, spell, breath or zone reaches it.
marks:
  enclosed:
    told_as: is shut in a sphere
    forbids: [attack, cast, use, move]
    immune: [weapons, spells, magic, positive, poison, grappled, entangled]
wraps:
  is_resisted: is_resisted or target.enclosed
  can_use: can_use and not ((melee or missile) and target.enclosed)
