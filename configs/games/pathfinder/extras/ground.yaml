about: On holy ground the undead are at -1 to hit, to damage and to saves, and on unholy ground at +1.
marks:
  on-holy-ground: {attack: -type_undead, damage: -type_undead, changes: {save_modifier: -type_undead}}
  on-unholy-ground: {attack: type_undead, damage: type_undead, changes: {save_modifier: type_undead}}
