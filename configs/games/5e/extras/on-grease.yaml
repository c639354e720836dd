about: It is on rough ground, in a zone whose spell says what else happens.
requires: [common-terms]
marks:
  on-grease: {changes: {rough_floor: 1, speed: -speed_lost_to_ground}}
