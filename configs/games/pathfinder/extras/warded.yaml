about: >
  A deflection bonus to AC and a resistance bonus to saves, both of 2, against creatures of one alignment. Their spells
  cannot take control of it.
terms:
  meets_ward: >
    type_evil and target.warded_against_evil or type_good and target.warded_against_good
    or type_chaotic and target.warded_against_chaos or type_lawful and target.warded_against_law
marks:
  warded-against-evil: {told_as: is under protection from evil}
  warded-against-good: {told_as: is under protection from good}
  warded-against-chaos: {told_as: is under protection from chaos}
  warded-against-law: {told_as: is under protection from law}
wraps:
  deflection: max(deflection, 2 * meets_ward)
  resistance_of_target: max(resistance_of_target, 2 * meets_ward)
  is_resisted: is_resisted or (takes_control and meets_ward)
