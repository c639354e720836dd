about: Half of the hits on it miss, and one in five of its own. It is at +2 to hit.
marks:
  blinking: {attack: 2}
wraps:
  miss_chance: max(miss_chance, (20 if sees_invisible else 50) if target.blinking else 20 * blinking)
