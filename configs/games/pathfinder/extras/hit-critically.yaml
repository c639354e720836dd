about: It has just taken a critical hit from one with Bleeding Critical. Only a trigger can tell the type of the damage.
requires: [bleed]
marks:
  hit-critically: {quiet: true}
triggers:
  Bleeding Critical:
    when: damaged
    type: [slashing, piercing]
    if: hit_critically and block.is_living
    then: {gives: {mark: bleed, amount: bleed + 2d6}, removes: hit-critically}
