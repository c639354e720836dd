about: A size bonus of 4 to Con.
marks:
  toughened:
    told_as: has +4 Con
    changes: {con_shift: 2}
    triggers:
      hardier: {when: start, then: [{wither: -2 * hit_dice_count}, {heal: 2 * hit_dice_count}], quiet: true}
      frailer: {when: ends, then: {bleed: 2 * hit_dice_count, wither: 2 * hit_dice_count}, quiet: true}
