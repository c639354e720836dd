about: This much more speed.
marks:
  fleet: {changes: {speed: 1}}
