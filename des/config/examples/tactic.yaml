# A tactic is a priority list: the first line that can be carried out is.
# A line that a member has no gear for is skipped. `tickfight list facts` shows what `if` can ask.
about: Drinks when badly hurt, shoots at casters, and otherwise finishes off the weakest.
extends: default                  # its lines follow these

lines:
  - {do: use, with: healing, target: me, if: hp <= max_hp / 3 and not threatened}
  - {do: attack, with: missile, target: nearest enemy, if: target.casting and not threatened}
  - {do: attack, with: melee, target: weakest enemy}

# These are asked in mid-action, when something concerns the member.
reactions:
  - {when: contact, do: abort, if: casting and lands_in > danger_in}
