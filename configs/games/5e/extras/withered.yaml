about: It regains no hit points.
marks:
  withered: {}
wraps:
  healing_taken: 0 if withered else healing_taken
