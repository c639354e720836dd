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
        then: {to: me, removes: hunting, gives: [seeking-quarry, {mark: quarry-just-fell, lasts: turn_length}]}
        quiet: true
  seeking-quarry: {quiet: true}
  quarry-just-fell: {quiet: true}
  # A moved mark comes from a later action, so the end of the casting would not take it away.
  on-a-hunt:
    quiet: true
    triggers:
      hunt ends: {when: ends, if: not on_a_hunt, then: {to: me, removes: [hunting, seeking-quarry]}, quiet: true}
riders:
  hunter's mark: {if: is_at_quarry, name: hunter's mark, harm: "more_dice(dice_factor, 1d6)", type: same}
