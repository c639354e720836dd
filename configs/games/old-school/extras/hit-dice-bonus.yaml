about: The 1 of 4+1 Hit Dice. By default, it is read from `hit_dice`.
keys:
  member: {hit_dice_bonus: block.hit_dice_bonus}
