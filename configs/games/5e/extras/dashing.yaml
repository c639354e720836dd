about: It dashes each turn for free, so it covers its speed once more.
requires: [common-terms]
marks:
  dashing: {told_as: is able to dash each turn, changes: {extra_dashes: 1, speed: 0 if turn_length else speed / 2}}
