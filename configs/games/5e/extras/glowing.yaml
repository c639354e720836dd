about: The next attack roll against it has advantage.
requires: [advantage]
marks:
  glowing:
    told_as: is easier to hit (advantage on the next attack)
    harmful: true
    changes: {grants_advantage: 1}
    triggers:
      glow fades: {when: attacked, then: {removes: glowing}, quiet: true}
