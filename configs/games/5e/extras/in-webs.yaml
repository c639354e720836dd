about: It is in difficult terrain even if it flies, in a zone whose spell says what else happens.
requires: [common-terms]
marks:
  in-webs: {changes: {rough_ground: 1, speed: 0 if turn_length else -speed / 2}}
