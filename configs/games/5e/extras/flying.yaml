about: Its speed is at least 60 ft, and it is above what lies on the ground.
requires: [airborne]
order: 5                          # after any change of shape
marks:
  flying: {changes: {speed: "max(0, 60 - speed)"}}
wraps:
  airborne: airborne or flying
