about: One reaction, which comes back as its owner's next turn starts.
pools:
  reactions: {most: 1, refill: 1, every: next_turn_in}
