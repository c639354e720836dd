about: In sunlight, it is blinded for its first round.
requires: [blinded, sunlight]
keys:
  member: {light_blindness: false}
triggers:
  dazzling: {for: light_blindness and sunlight, when: start, then: {gives: {mark: blinded, lasts: 1 round}}, quiet: true}
