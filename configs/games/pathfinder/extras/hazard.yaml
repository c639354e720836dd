about: Marks that only say who is in a zone. Each spell's zone does the rest.
marks:
  hazard-of-fire: {quiet: true}
  hazard-of-wasps: {quiet: true}
  hazard-of-tentacles: {quiet: true}
  hazard-of-vines: {quiet: true}
