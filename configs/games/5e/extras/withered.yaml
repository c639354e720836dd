about: It regains no hit points.
marks:
  withered: {harmful: true, immune: healing}
