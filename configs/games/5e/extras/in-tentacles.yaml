about: It is on rough ground, in a zone whose spell says what else happens.
requires: [common-terms]
marks:
  in-tentacles: {changes: {rough_floor: 1, speed: -speed_lost_to_ground}}
  in-tentacles-this-turn: {quiet: true}
