about: It is on rough ground, in a zone whose spell says what else happens.
requires: [common-terms]
marks:
  in-blades: {changes: {rough_ground: not block.fly, speed: -speed_lost_to_ground}}
  in-blades-this-turn: {quiet: true}
