about: Immune to energy drain and negative energy, and +4 to saves against death effects.
marks:
  death-warded: {immune: [necrotic, negative-levels], saves_against: {death: 4}}
