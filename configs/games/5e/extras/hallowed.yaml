about: Celestials, elementals, fey, fiends and undead have disadvantage against it.
requires: [advantage]
terms:
  is_extraplanar: type_celestial or type_elemental or type_fey or type_fiend or type_undead
marks:
  hallowed: {told_as: is warded against otherworldly creatures}
wraps:
  disadvantage: disadvantage + (is_extraplanar and target.hallowed)
