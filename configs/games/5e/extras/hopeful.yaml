about: Advantage on Wis saves and death saves.
requires: [common-terms]
marks:
  hopeful: {changes: {wis_save_advantage: 1, death_save_advantage: 1}}
