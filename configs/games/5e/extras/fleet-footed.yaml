about: 10 ft faster.
marks:
  fleet-footed: {changes: {speed: 10}}
