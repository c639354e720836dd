about: Turns every shot, spell and blow on the weakest enemy, so that they fall one by one.
extends: default

lines:
  - {do: stand}
  - {do: cast, with: blast, target: weakest enemy, if: caught >= 2}
  - {do: cast, with: bolt, target: weakest enemy}
  - {do: attack, with: missile, target: weakest enemy, if: missile_in_hand and not threatened}
