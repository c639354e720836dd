about: It moves at 10 ft, cannot attack or cast, takes half damage from plain weapons, and saves well with Str and Dex.
requires: [advantage]
marks:
  gaseous:
    harmful: false
    forbids: [attack, cast, use]
    resist: {weapons: half unless magic}
    changes: {speed: 10 - speed, str_save_advantage: 1, dex_save_advantage: 1}
