about: An enhancement bonus of 4 to one score.
marks:
  str-enhanced: {changes: {str_shift: 2}}
  dex-enhanced: {changes: {dex_shift: 2}}
  con-enhanced:
    changes: {con_shift: 2}
    triggers:
      hardier: {when: start, then: [{wither: -2 * hit_dice_count}, {heal: 2 * hit_dice_count}], quiet: true}
      frailer: {when: ends, then: {bleed: 2 * hit_dice_count, wither: 2 * hit_dice_count}, quiet: true}
  int-enhanced: {changes: {int_shift: 2}}
  wis-enhanced: {changes: {wis_shift: 2}}
  cha-enhanced: {changes: {cha_shift: 2}}
