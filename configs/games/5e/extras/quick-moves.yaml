about: When a Dash or a Disengage is worth a bonus action.
requires: [dashing]
terms:
  # Nobody runs ahead alone, except at an archer.
  dash_would_close: >
    not (missile_in_hand or immobile or prone) and stride + reach < nearest.distance <= 2 * stride + reach
    and (nearest.engaged or nearest.missile_in_hand)
  # To close with an enemy who has the longer reach is not to leave that reach.
  walks_from_a_threat: >
    moving and threatened and not disengaged and (engaged or not approaching or target.distance > target.reach)
