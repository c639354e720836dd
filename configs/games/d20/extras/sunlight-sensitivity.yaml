about: Disadvantage in sunlight.
requires: [advantage, sunlight]
keys:
  member: {sunlight_sensitivity: false}
wraps:
  disadvantage: disadvantage + (sunlight and sunlight_sensitivity)
