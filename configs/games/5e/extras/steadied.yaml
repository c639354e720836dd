about: +1d4 to its next save.
marks:
  steadied: {told_as: has +1d4 on the next save}
wraps:
  save_modifier: save_modifier + (1d4 if steadied else 0)
offers:
  steadying: {during: save, if: steadied, then: {removes: steadied}}
