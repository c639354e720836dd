about: If it wears no armor, its AC is at least 10 + this amount + its Dex bonus, and any shield.
terms:
  conjured_armor: 0
  conjured_ac: 10 + conjured_armor + dex_bonus + (2 if shield else 0)
marks:
  mage-armored: {told_as: is under mage armor, harmful: false, changes: {conjured_armor: armor_weight == 'none'}}
wraps:
  usual_ac: max(usual_ac, conjured_ac) if conjured_armor else usual_ac
