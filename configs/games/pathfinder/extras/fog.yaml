about: >
  A hit into or out of fog misses one time in five from 5 ft, and half the time from farther. Fog that is only between
  two creatures does not count. Each spell has a mark of its own.
terms:
  solid_fog_penalty: 2 if in_solid_fog and not immune_to_hampered else 0
  fog_depth: 0
  fog_miss_chance: (20 if target.distance <= 5 else 50) if fog_depth > 0 or target.fog_depth > 0 else 0
marks:
  in-fog: {changes: {fog_depth: 1}}
  in-stinking-fog: {changes: {fog_depth: 1}}
  in-killing-fog: {changes: {fog_depth: 1}}
  in-solid-fog: {changes: {fog_depth: 1}}
wraps:
  melee_attack_modifier: melee_attack_modifier - solid_fog_penalty
  weapon_damage_modifier: weapon_damage_modifier - solid_fog_penalty
  is_in_view: is_in_view and (blindsight or fog_miss_chance < 50)
  sight_miss_chance: max(sight_miss_chance, fog_miss_chance)
  can_use: can_use and not (missile and in_solid_fog)
