about: Is inside a swarm of insects.
marks:
  swarmed: {told_as: is in a swarm of insects}
