about: Those who attack it with a weapon have this penalty to hit.
keys:
  member: {hard_to_hit: 0}
wraps:
  attack_modifiers: attack_modifiers - target.hard_to_hit
