about: The next attack roll against it has advantage.
requires: [advantage]
marks:
  glowing:
    harmful: true
    changes: {grants_advantage: 1}
    triggers:
      glow fades: {when: attacked, then: {removes: glowing}, quiet: true}
