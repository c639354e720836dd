about: A shield bonus of 4, which does not add to a shield or stop a touch. Magic missiles do it no harm.
terms:
  conjured_shield: 0
marks:
  force-shielded: {told_as: has a +4 shield of force, changes: {conjured_shield: 4}, immune: magic-missiles}
wraps:
  usual_ac: usual_ac + max(0, conjured_shield - shield)
