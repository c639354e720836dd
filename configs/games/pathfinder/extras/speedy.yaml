about: This much more speed.
marks:
  speedy: {changes: {speed: 1}}
