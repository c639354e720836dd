about: Plays any kit sensibly. It heals, casts without burning friends, shoots, and closes in.

lines:
  - {do: stand}
  - {do: cast, with: healing, target: most hurt ally, if: target.hp <= target.max_hp / 3 and not threatened}
  - {do: cast, with: blast, target: nearest enemy, if: caught >= 2 or enemies == 1}
  - {do: cast, with: hex, target: nearest enemy, if: not threatened and not affected and not target.helpless}
  - {do: cast, with: buff, target: me, if: not threatened and not affected}
  - {do: cast, with: bolt, target: nearest enemy}
  - {do: attack, with: melee, target: weakest enemy}
  - {do: cast, with: blast, target: nearest enemy}
  - {do: attack, with: missile, target: nearest enemy, if: missile_in_hand or nearest.reaches_me_in > 2 * my_ticks}
  - {do: attack, with: melee, target: weakest enemy, step: toward}
  - {do: move, toward: nearest friend, with: healing, if: target.dying and target.distance <= 30 and not threatened}
  - {do: move, toward: nearest enemy, with: missile, if: missile_in_hand and has_missiles}
  - {do: move, toward: nearest enemy, with: harmful, if: has_spells}
  # A caster who is in range but may not cast just now has no business in the front line.
  - {do: wait, with: bolt}
  - {do: charge, target: nearest enemy}
  - {do: move, toward: nearest enemy}

reactions:
  - {when: contact, do: attack, with: melee, if: has_missiles and shooting and lands_in > my_ticks}
  - {when: hit, do: abort, if: has_spells and backfire_chance >= 30}
  - {when: target_lost, do: abort, if: swinging and nearest.distance > reach}
