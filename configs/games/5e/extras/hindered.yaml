about: It is on difficult terrain, which costs it double to cross unless it flies.
requires: [common-terms]
marks:
  hindered: &rough {changes: {rough_ground: not block.fly, speed: -speed_lost_to_ground}}
  # A zone that acts on each turn has a mark of its own, so that two of them can overlap.
  hindered-by-grease: *rough
  hindered-by-webs: *rough
  hindered-by-tentacles: *rough
  hindered-by-locusts: *rough
  hindered-by-blades: *rough
  hindered-by-spikes:
    <<: *rough
    triggers:
      spikes: {when: moves, if: not block.fly, then: {harm: 2d4, type: piercing}, quiet: true}
  hindered-by-plants: {changes: {speed: 0 if block.fly else -speed * 3 / 4}}
  hindered-by-spirits: {changes: {speed: -speed / 2}}
