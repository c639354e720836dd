about: When a Dash or a Disengage is worth a bonus action.
requires: [dashing]
terms:
  dash_would_close: >
    not (missile_in_hand or immobile or prone) and stride + reach < nearest.distance <= 2 * stride + reach
  walks_from_a_threat: moving and threatened and not disengaged
