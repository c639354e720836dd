about: A deflection bonus of 4 to AC, against creatures of one alignment.
terms:
  meets_guard: >
    type_evil and target.guarded_against_evil or type_good and target.guarded_against_good
    or type_chaotic and target.guarded_against_chaos or type_lawful and target.guarded_against_law
marks:
  guarded-against-evil: {told_as: is under dispel evil}
  guarded-against-good: {told_as: is under dispel good}
  guarded-against-chaos: {told_as: is under dispel chaos}
  guarded-against-law: {told_as: is under dispel law}
wraps:
  deflection: max(deflection, 4 * meets_guard)
