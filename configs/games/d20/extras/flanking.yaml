about: An option. Two who have an enemy between them are at +2 to hit it.
options:
  flanking: [false, true]
terms:
  flanking_bonus: 2
wraps:
  melee_attack_modifier: melee_attack_modifier + (flanking_bonus if flanking and target.flanked and not target.immune_to_flanking else 0)
