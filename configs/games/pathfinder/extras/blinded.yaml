about: >
  At -2 AC and off guard, and half of its hits miss. It keeps to half speed rather than risk a fall. Gazes do not reach
  it, and it cannot read a scroll. One who has `blindsight` is not otherwise hindered.
marks:
  blinded:
    ac: 0 if blindsight else -2
    changes: {off_guard: not blindsight, speed: 0 if blindsight else speed_halved}
wraps:
  can_use: can_use and not (blinded and kind == 'scroll')
  sees_target: sees_target and (blindsight or not blinded)
  halvings: halvings + (blinded and not blindsight)
  is_blind: is_blind or blinded
