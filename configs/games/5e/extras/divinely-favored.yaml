about: Its weapons do 1d4 more radiant damage.
requires: [dice-factor]
marks:
  divinely-favored: {told_as: is under divine favor}
riders:
  divine favor: {if: divinely_favored, name: divine favor, harm: "more_dice(dice_factor, 1d4)", type: radiant}
