about: At -10 to Will saves.
marks:
  befogged: {changes: {will_modifier: -10}, type: mind}
