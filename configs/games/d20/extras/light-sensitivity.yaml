about: A penalty to hit in sunlight.
requires: [sunlight]
keys:
  member: {light_sensitivity: 0}
wraps:
  melee_attack_modifier: melee_attack_modifier - sunlight * light_sensitivity
  missile_attack_modifier: missile_attack_modifier - sunlight * light_sensitivity
