about: There is no height, so whoever can fly is taken to be in the air, unless a condition keeps it from moving.
terms:
  airborne: block.fly > 0 and not cannot_move
