about: The hit point of one who is polymorphed. It has a file of its own so that it is lost after temporary hit points.
pools:
  frog_hit_points: {most: 1, start: 0, absorbs: true}
