about: What a feature multiplies the healing of a cure spell by.
terms:
  cure_factor: 1
