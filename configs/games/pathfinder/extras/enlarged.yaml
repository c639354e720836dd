about: >
  One size larger, with 2 more Str for each of its amount, and 2 less Dex. Its reach, space and dice do not change. It
  does nothing during a polymorph.
terms:
  growth: 0 if is_polymorphed else enlarged
marks:
  enlarged: {}
wraps:
  str_shift: str_shift + growth
  dex_shift: dex_shift - (growth > 0)
  overall_attack_modifier: overall_attack_modifier - (growth > 0)
  overall_ac_modifier: overall_ac_modifier - (growth > 0)
