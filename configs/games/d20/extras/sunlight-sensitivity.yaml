about: Disadvantage in sunlight.
requires: [advantage, sunlight]
keys:
  member: {sunlight_sensitivity: false}
wraps:
  advantage: advantage - (sunlight and sunlight_sensitivity)
