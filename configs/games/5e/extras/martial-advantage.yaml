about: Once a turn, more damage against one who has another enemy beside it.
requires: [dice-factor, one-turn]
keys:
  member: {martial_advantage: 0}
marks:
  opening-used: {quiet: true}
riders:
  martial advantage:
    if: martial_advantage > 0 and target.beset and not opening_used
    name: martial advantage
    harm: more_dice(dice_factor, martial_advantage)
    type: same
    then: {to: me, gives: {mark: opening-used, lasts: one_turn}}
