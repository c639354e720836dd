about: Aberrations, celestials, elementals, fey, fiends and undead have disadvantage against it.
requires: [advantage]
terms:
  is_otherworldly: type_aberration or type_celestial or type_elemental or type_fey or type_fiend or type_undead
marks:
  protected: {told_as: is under protection from evil and good}
wraps:
  disadvantage: disadvantage + (is_otherworldly and target.protected)
