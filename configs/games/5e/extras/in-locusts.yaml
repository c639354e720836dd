about: It is on rough ground, in a zone whose spell says what else happens.
requires: [common-terms]
marks:
  in-locusts: {changes: {rough_ground: not block.fly, speed: -speed_lost_to_ground}}
  in-locusts-this-turn: {quiet: true}
