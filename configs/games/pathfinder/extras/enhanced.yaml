about: An enhancement bonus of 4 to one score.
marks:
  str-enhanced: {told_as: is under bull's strength, changes: {str_shift: 2}}
  dex-enhanced: {told_as: is under cat's grace, changes: {dex_shift: 2}}
  con-enhanced:
    told_as: is under bear's endurance
    changes: {con_shift: 2}
    triggers:
      hardier: {when: start, then: [{wither: -2 * hit_dice_count}, {heal: 2 * hit_dice_count}], quiet: true}
      frailer: {when: ends, then: {bleed: 2 * hit_dice_count, wither: 2 * hit_dice_count}, quiet: true}
  int-enhanced: {told_as: is under fox's cunning, changes: {int_shift: 2}}
  wis-enhanced: {told_as: is under owl's wisdom, changes: {wis_shift: 2}}
  cha-enhanced: {told_as: is under eagle's splendor, changes: {cha_shift: 2}}
