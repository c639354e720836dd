about: +4 to saves against fear.
marks:
  emboldened: {told_as: is under remove fear, saves_against: {fear: 4}}
