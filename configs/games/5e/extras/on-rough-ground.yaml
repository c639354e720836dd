about: Difficult terrain, which costs double to cross unless it flies.
requires: [common-terms]
marks:
  on-rough-ground: {told_as: is on difficult terrain,
                    harmful: true, changes: {rough_floor: 1, speed: -speed_lost_to_ground}}
