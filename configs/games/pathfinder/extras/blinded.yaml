about: >
  At -2 AC and off guard, and half of its hits miss. It keeps to half speed rather than risk a fall. Gazes do not reach
  it. One who has `blindsight` is not hindered.
marks:
  blinded:
    ac: 0 if blindsight else -2
    changes: {off_guard: not blindsight, speed: 0 if blindsight else speed_halved}
wraps:
  sees_target: sees_target and (blindsight or not blinded)
  halvings: halvings + (blinded and not blindsight)
  is_sightless: is_sightless or blinded
