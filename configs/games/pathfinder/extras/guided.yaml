about: +1 to hit, for one attack.
marks:
  guided: {told_as: has +1 on the next attack, attack: 1, ends_on: attack}
wraps:
  spent_on_the_hit: spent_on_the_hit + guided
