about: +1 to hit, for one attack.
marks:
  guided: {attack: 1, ends_on: attack}
wraps:
  spent_on_the_hit: spent_on_the_hit + guided
