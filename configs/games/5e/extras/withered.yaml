about: It regains no hit points.
marks:
  withered: {told_as: is unable to regain hit points, harmful: true, immune: healing}
