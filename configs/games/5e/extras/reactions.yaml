about: One reaction, which comes back as its owner's next turn starts.
requires: [common-terms]
pools:
  reactions: {most: not reactions_lost, refill: 1, every: next_turn_in}
