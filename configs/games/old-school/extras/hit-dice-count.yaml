about: The 4 of 4+1 Hit Dice, or a character's level, under a name that can follow `target`.
terms:
  hit_dice_count: block.hit_dice
  # A fraction of a Hit Die is read as 1, so such a monster is known by its hit points: 1d4 or fewer.
  hit_dice_count_in_halves: >
    1 if block.hit_dice == 1 and (block.has_hit_dice or block.morale > 0) and 2 * block.hp <= 5
    else max(1, 2 * block.hit_dice)
