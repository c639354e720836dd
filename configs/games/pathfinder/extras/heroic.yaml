about: A morale bonus to hit and to saves.
marks:
  heroic: {told_as: is under heroism}
wraps:
  morale_to_hit: max(morale_to_hit, heroic)
  morale_to_saves: max(morale_to_saves, heroic)
