about: +4 to saves against fear.
marks:
  emboldened: {saves_against: {fear: 4}}
