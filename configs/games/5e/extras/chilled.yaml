about: 10 ft slower.
marks:
  chilled: {changes: {speed: "-min(10, speed)"}}
