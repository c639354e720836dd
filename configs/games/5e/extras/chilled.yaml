about: 10 ft slower.
marks:
  chilled: {told_as: is 10 ft slower, changes: {speed: "-min(10, speed)"}}
