about: An option, for use with `flight`. A shot flies to where its target was heading, and misses one who is not there.
options:
  leading: [false, true]
