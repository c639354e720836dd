about: A morale bonus of 2 to Str and Con and of 1 to Will saves, at -2 AC. It cannot cast.
marks:
  enraged:
    ac: -2
    forbids: cast
    changes: {str_shift: 1, con_shift: 1}
    type: mind
    triggers:
      hardier: {when: start, then: [{wither: -hit_dice_count}, {heal: hit_dice_count}], quiet: true}
      frailer: {when: ends, then: {bleed: hit_dice_count, wither: hit_dice_count}, quiet: true}
wraps:
  will_modifier: will_modifier + max(0, enraged - morale_to_saves)
