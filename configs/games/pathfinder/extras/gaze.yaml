about: An aura with `gaze` spares those who cannot see its owner, and stops while its owner is invisible or cannot act.
requires: [blinded, fog]
terms:
  can_gaze: not cannot_act and concealment <= 0
  meets_gaze: not target.blinded and fog_miss_chance < 50
rider_keys:
  gaze: {while: can_gaze, if: meets_gaze}
