about: As paralyzed, and it falls prone. It keeps hold of its weapon.
marks:
  unconscious:
    helpless: true
    triggers:
      slumps: {when: start, then: {gives: prone}, quiet: true}
