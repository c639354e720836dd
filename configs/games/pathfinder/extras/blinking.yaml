about: Half of the hits on it miss, and one in five of its own. It is at +2 to hit those who cannot see the invisible.
marks:
  blinking: {told_as: is under blink, harmful: false}
wraps:
  miss_chance: max(miss_chance, (20 if sees_invisible else 50) if target.blinking else 20 * blinking)
  is_concealed: is_concealed or (target.blinking and not sees_invisible)
  for_being_unseen: max(for_being_unseen, 2 if blinking and not target.sees_invisible else 0)
