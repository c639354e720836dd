about: Is inside a swarm of insects.
marks:
  swarmed: {}
