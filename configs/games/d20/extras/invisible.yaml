about: At +2 to hit and +4 AC, until it attacks or casts a harmful spell.
marks:
  invisible: {attack: 2, ac: 4, changes: {concealment: 1}, ends_on: [attack, harmful spell]}
