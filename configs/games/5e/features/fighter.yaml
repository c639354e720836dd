about: The fighter, as a Champion.

features:
  second-wind:
    about: A bonus action that heals it 1d10 + its level, once between rests.
    spells:
      - {name: second wind, kind: innate, level: 0, range: 0, quickened: true, healing: 1d10 + level, uses: 1,
         restored_by: short rest}

  action-surge:
    about: One more action in a turn, once between rests.
    pools:
      action_surges: {most: 1 if action_surge else 0, restored_by: short rest}
    with_turns:
      offers:
        action surge:
          # It follows the last blow of an attack, or comes with any other use of the action.
          when: [attacks, begins an action]
          if: other_turn_in and not (actions_left or swinging or shooting or holding or cannot_attack)
          # It is kept for its main weapon, and for an enemy that it can get at and that is not nearly down.
          usually: >
            enemies and not casting and (enemies > 1 or nearest.hp > 4)
            and (has_missiles and block.first_weapon in ('shortbow', 'longbow') if missile_in_hand
            else nearest.steps_away * 5 <= (0 if cannot_move else movement) and nearest.reachable)
          costs: {action_surges: 1}
          then: {to: me, gain: {actions_left: 1, movement: action_movement}}
    on_a_timeline:
      offers:
        action surge: {when: attacks, if: target.up, costs: {action_surges: 1}, then: {strike: attacks, using: held}}

  improved-critical:
    about: Its weapons score a critical hit on a 19 too.
    changes: {critical_on: -(melee or missile)}

  remarkable-athlete:
    about: Half its proficiency, rounded up, on initiative and on checks to escape.
    requires: [escape-roll]
    changes:
      initiative_roll: 0 if block.has_initiative_bonus else ceil(proficiency / 2)
      escape_roll: ceil(proficiency / 2)

  indomitable:
    about: It rolls a failed save again, once a day.
    pools:
      indomitable_uses: {most: 1 if indomitable else 0}
    offers:
      indomitable:
        during: save
        if: not (saved or doomed)
        usually: dc - total + roll <= 17 and (hp <= max_hp / 3 or not is_mere_damage)
        costs: {indomitable_uses: 1}
        adds:
          saved: >
            (saving_die if helped == hindered else max(saving_die, saving_die) if helped
            else min(saving_die, saving_die)) + total - roll >= dc
