about: A monster of more than 4+1 Hit Dice, which is too much for spells that work on persons.
requires: [hit-dice-bonus]
terms:
  outsized: (block.has_hit_dice and block.hit_dice > 4) or (block.hit_dice == 4 and hit_dice_bonus > 1)
