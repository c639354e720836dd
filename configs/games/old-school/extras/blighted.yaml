about: At -1 to hit, to damage and to morale.
requires: [diseased]
marks:
  blighted: {told_as: is under blight, attack: -1, damage: -1}
wraps:
  morale_modifier: morale_modifier - blighted
  lesser_penalties: lesser_penalties + (blighted if diseased or cursed else 0)
