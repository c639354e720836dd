about: >
  One size smaller, with 2 less Str and 2 more Dex. Its reach, space and dice do not change. It does nothing during a
  polymorph.
terms:
  shrinkage: 0 if is_polymorphed else reduced
marks:
  reduced: {harmful: false}
wraps:
  str_shift: str_shift - shrinkage
  dex_shift: dex_shift + shrinkage
  overall_attack_modifier: overall_attack_modifier + shrinkage
  overall_ac_modifier: overall_ac_modifier + shrinkage
