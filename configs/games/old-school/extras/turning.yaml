about: >
  The table for turning undead. Each level of the cleric moves it by one column. A margin of 0 needs 7 on 2d6, and each
  step below needs 2 more. One of 1 or 2 always turns, and one of 3 or more destroys.
requires: [hit-dice-stars]
terms:
  turning_column:
    {by: block.hit_dice, 0-1: 0, 2: 1 + (hit_dice_stars > 0), 3: 3, 4: 4, 5: 5, 6: 6, 7-9: 7, otherwise: 50}
  turning_margin: caster_level - 1 - target.turning_column
  turning_needs: 0 if turning_margin > 0 else 7 - 2 * turning_margin
