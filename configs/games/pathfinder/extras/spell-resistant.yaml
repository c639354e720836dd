about: It has this much spell resistance, if that is more than its own.
requires: [spell-resistance]
marks:
  spell-resistant: {told_as: "has spell resistance {amount}", changes: {granted_resistance: 1}}
