about: Always attacks the nearest enemy, with whatever will reach.

lines:
  - {do: stand}
  - {do: cast, with: harmful, target: nearest enemy, if: not affected}
  - {do: attack, with: melee, target: nearest enemy, step: toward}
  - {do: attack, with: missile, target: nearest enemy, if: missile_in_hand}
  - {do: charge, target: nearest enemy}
  - {do: move, toward: nearest enemy}
