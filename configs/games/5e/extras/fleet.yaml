about: 10 ft faster.
marks:
  fleet: {changes: {speed: 10}}
