about: Where an attack roll has no value named `critical`, no hit is one.
terms:
  critical: false
