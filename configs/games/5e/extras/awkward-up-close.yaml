about: A weapon that has disadvantage within 5 ft.
requires: [advantage]
keys:
  weapon: {awkward_up_close: false}
wraps:
  disadvantage: disadvantage + (awkward_up_close and target.distance <= 5)
