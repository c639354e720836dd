about: >
  It has armor of this amount, which does not add to armor that it wears, and does not stop a touch. Whatever a written
  AC has beyond what its other keys explain is taken to be armor.
terms:
  conjured_armor: 0
  armor_in_use: armor_bonus + max(0, full_ac - armor_class)
marks:
  mage-armored: {told_as: is under mage armor, changes: {conjured_armor: 1}}
wraps:
  usual_ac: usual_ac + max(0, conjured_armor - armor_in_use)
