about: A Medium humanoid's form, with 2 more Str and no natural weapons. A flyer walks instead, at 30 ft.
requires: [opportunity-attacks]
keys:
  weapon: {is_own_body: kind == 'natural'}
marks:
  altered:
    told_as: is under alter self
    harmful: false
    changes:
      str_shift: 1
      # Conditions that halve speed have taken their share of the old speed.
      speed: (30 - speed) * (1 + halvings * speed_halved / max(1, speed)) if block.fly > 0 else 0
wraps:
  is_too_busy: is_too_busy or (altered and is_own_body)
  is_polymorphed: is_polymorphed or altered
  is_flying: is_flying and not altered
  can_use: can_use and not (altered and kind == 'natural')
