about: It does not attack its charmer, or aim a harmful spell at it.
marks:
  charmed: {harmful: true, spares_giver: true, stacks: separate}    # so that it spares each of its charmers
