about: At -10 to Will saves.
marks:
  befogged: {told_as: is in a mind fog, changes: {will_modifier: -10}, type: mind}
