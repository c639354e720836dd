about: The 1 of 4+1 Hit Dice.
keys:
  member: {hit_dice_bonus: 0}
