about: Whoever aims an attack or a harmful spell at it has to make a Wis save against this amount, or lose that.
requires: [picks-targets]
terms:
  fails_to_pass_ward: target.in_sanctuary and save_roll + wis_save + save_modifier < target.in_sanctuary
marks:
  in-sanctuary: {told_as: is under sanctuary, harmful: false, ends_on: [attack, harmful spell]}
wraps:
  is_deterred: is_deterred or fails_to_pass_ward
  is_warded_off: is_warded_off or (spell.harmful and (picks_targets or not spell.area) and fails_to_pass_ward)
