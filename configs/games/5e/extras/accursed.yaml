about: It has to save each turn, or lose its action.
marks:
  accursed: {}
