about: >
  One size larger, with 2 more Str for each of its amount, and 2 less Dex. Its reach, space and dice do not change.
marks:
  enlarged: {}
wraps:
  str_shift: str_shift + enlarged
  dex_shift: dex_shift - (enlarged > 0)
  overall_attack_modifier: overall_attack_modifier - (enlarged > 0)
  overall_ac_modifier: overall_ac_modifier - (enlarged > 0)
