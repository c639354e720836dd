about: Twice its Hit Dice, or 1 for a monster with a fraction of one, under a name that can follow `target`.
terms:
  # A fraction of a Hit Die is read as 1, so such a monster is known by its hit points: 1d4 or fewer.
  hit_dice_count_in_halves: >
    1 if block.hit_dice == 1 and (block.has_hit_dice or block.morale > 0) and 2 * block.hp <= 5
    else max(1, 2 * block.hit_dice)
