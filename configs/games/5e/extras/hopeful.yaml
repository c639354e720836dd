about: Advantage on Wis saves and death saves.
requires: [common-terms]
marks:
  hopeful: {told_as: is under beacon of hope, changes: {wis_save_advantage: 1, death_save_advantage: 1}}
