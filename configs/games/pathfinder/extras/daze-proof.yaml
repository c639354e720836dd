about: It has lately been dazed by a spell, so the same spell does nothing.
marks:
  daze-proof: {quiet: true}
  monster-daze-proof: {quiet: true}
