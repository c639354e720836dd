about: Attacks on it are at -1, and it has +1 to saves.
marks:
  evil-warded: {ac: 1, changes: {save_modifier: 1}}
