about: Immune to energy drain and negative energy.
marks:
  death-warded: {immune: [necrotic, negative-levels]}
