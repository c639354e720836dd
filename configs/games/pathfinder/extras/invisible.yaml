about: >
  Half of the hits on it miss, and it is at +2 against a target who is off guard, until it attacks or casts a harmful
  spell. Its enemies know which square it is in.
marks:
  invisible: {changes: {concealment: 1}, ends_on: [attack, harmful spell]}
