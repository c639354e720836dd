about: Marks that say who is in a zone. Each spell's zone does the rest, but vines let go when theirs ends.
requires: [entangled, rooted]
marks:
  hazard-of-fire: {quiet: true}
  hazard-of-wasps: {quiet: true}
  hazard-of-tentacles: {quiet: true}
  hazard-of-vines:
    quiet: true
    triggers:
      withered: {when: ends, if: rooted, then: {to: me, removes: [entangled, rooted]}, quiet: true}
