about: Immune to energy drain and negative energy, and +4 to saves against death effects.
marks:
  death-warded: {told_as: is under death ward, immune: [necrotic, negative-levels], saves_against: {death: 4}}
