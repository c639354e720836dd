about: Its next hit with a weapon does this many d6 of radiant damage, and brands its target.
requires: [branded, dice-factor]
marks:
  smiting: {told_as: has branding smite ready}
riders:
  branding smite:
    if: smiting
    name: branding smite
    harm: (dice_factor * smiting)d6
    type: radiant
    gives: {mark: branded, lasts: 10 rounds}
    then: {to: me, removes: smiting}
