about: The faces of the Hit Dice that it spends in a short rest. By default, they follow from its hit points and level.
keys:
  member: {hit_die: 0}
