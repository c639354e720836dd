about: Turned to stone, which counts as a death.
marks:
  petrified:
    helpless: true
    triggers:
      stone: {when: start, then: kill, quiet: true}
