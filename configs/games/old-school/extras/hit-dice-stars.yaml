about: How many stars follow its Hit Dice. An undead creature of 2 Hit Dice is harder to turn with one.
keys:
  member: {hit_dice_stars: block.hit_dice_stars}
