about: As in fog and on rough ground, in a zone whose spell says what else happens.
requires: [common-terms]
marks:
  in-sleet:
    changes:
      {advantage: 1, disadvantage: 1, grants_advantage: 1, grants_disadvantage: 1, concealment: 1, sightless: 1,
       rough_floor: 1, speed: -speed_lost_to_ground}
  in-sleet-this-turn: {quiet: true}
