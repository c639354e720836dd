about: An aura with `gaze` spares the blind, and stops while its owner cannot act.
requires: [blinded]
terms:
  can_gaze: not cannot_act
  meets_gaze: not target.blinded
rider_keys:
  gaze: {while: can_gaze, if: meets_gaze}
