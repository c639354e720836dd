about: 10 ft faster.
marks:
  fleet-footed: {told_as: is under longstrider, changes: {speed: 10}}
