about: >
  An armor bonus, which does not add to armor that it wears, and does not stop a touch. Whatever a written AC has beyond
  touch AC, `shield` and `natural_armor` is taken to be armor.
terms:
  conjured_armor: 0
  armor_in_use: >
    max(armor_bonus, full_ac - (block.touch_ac if block.has_touch_ac else touch_class) - shield - natural_armor)
marks:
  mage-armored: {told_as: is under mage armor, changes: {conjured_armor: 1}}
wraps:
  usual_ac: usual_ac + max(0, conjured_armor - armor_in_use)
