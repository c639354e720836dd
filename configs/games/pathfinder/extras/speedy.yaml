about: This much more speed.
marks:
  speedy: {told_as: "is {amount} ft faster", changes: {speed: 1}}
