about: The 4 of 4+1 Hit Dice, or a character's level, under a name that can follow `target`.
terms:
  hit_dice_count: block.hit_dice
