about: It cannot be paralyzed, restrained, grappled or slowed and, with turns, crosses difficult terrain at no cost.
requires: [common-terms]
marks:
  unfettered:
    told_as: is under freedom of movement
    harmful: false
    immune: [paralyzed, restrained, grappled, slow, chilled]
    changes: {rough_ground: -100, thick_ground: -100}
