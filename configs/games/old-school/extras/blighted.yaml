about: At -1 to hit, to damage and to morale.
marks:
  blighted: {attack: -1, damage: -1}
wraps:
  morale_modifier: morale_modifier - blighted
