about: >
  It is in fog or darkness, and can neither see nor be seen. So advantage and disadvantage cancel for its attacks and
  for those against it, and it neither makes nor draws opportunity attacks.
requires: [common-terms]
marks:
  shrouded: &unseeing
    changes: &blind {advantage: 1, disadvantage: 1, grants_advantage: 1, grants_disadvantage: 1, concealment: 1, sightless: 1}
  shrouded-in-fumes: *unseeing
  shrouded-in-poison: *unseeing
  shrouded-in-sleet:
    changes: {<<: *blind, rough_ground: not block.fly, speed: -speed_lost_to_ground}
