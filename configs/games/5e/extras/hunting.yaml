about: Its weapons do 1d6 more damage to its quarry.
requires: [dice-factor]
terms:
  is_at_quarry: 0
marks:
  hunting:
    changes: {is_at_quarry: 1}
    on_target: true
    quiet: true
    triggers:
      quarry falls:
        when: falls
        of: enemies
        if: is_at_quarry
        then: {to: me, removes: hunting, gives: seeking-quarry}
        quiet: true
  seeking-quarry: {quiet: true}
riders:
  hunter's mark: {if: is_at_quarry, name: hunter's mark, harm: "more_dice(dice_factor, 1d6)", type: same}
