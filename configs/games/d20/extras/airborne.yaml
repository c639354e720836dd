about: There is no height, so whoever can fly is taken to be in the air.
terms:
  airborne: block.fly > 0
