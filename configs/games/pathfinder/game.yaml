# Pathfinder, first edition. Conditions and traits that few fights need are in ./extras, and gear and
# spells in ./catalog. Whatever is not changed here is as in d20.
name: pathfinder
game: pathfinder
extends: d20
content: pathfinder
about: Pathfinder, first edition, as its Core Rulebook has it.
credit: After the Pathfinder Roleplaying Game Core Rulebook, by Paizo Publishing.
requires: [opportunity-attacks]
rules: {flanking: true}

saves:
  fort: {otherwise: usual_fort}
  ref: {otherwise: usual_ref}
  will: {otherwise: usual_will}

terms:
  criticals: true

  # What a stat block leaves out. Its saves are all poor ones.
  usual_fort: block.hit_dice // 3 + con_bonus
  usual_ref: block.hit_dice // 3 + dex_bonus
  usual_will: block.hit_dice // 3 + wis_bonus
  spell_dc: 10 + spell_level + casting_bonus
  natural_dc: 10 + block.hit_dice // 2 + con_bonus
  usual_caster_level: max(1, 2 * spell_level - 1, level if block.has_level and is_own_magic else 0)
  spell_to_hit: >
    (spell.attack_bonus if spell.has_attack_bonus else base_attack + (dex_bonus if is_ranged else str_bonus) + size_modifier)
    + action.to_hit

  is_ranged: missile or spell.range > 5
  into_melee: 4 if is_ranged and target.beset and not precise_shot else 0
  attack_modifiers: missile_attack_modifier - for_range - into_melee if missile else melee_attack_modifier
  guard_lost: dodge + 5 + min(0, dex_bonus) if helplessness else dodge if off_guard > 0 else 0
  concentration_bonus: caster_level + casting_bonus
  repeat_save_after: target.until_turn_ends

  # At exactly 0 one is disabled, below it dying, and at minus one's Con dead.
  falls_at: -1 if block.is_living else 0
  dead_at: -con if block.is_living else 0

rolls:
  spell:
    let:
      multiplier: 1
      force: max(1, times(multiplier, spell.damage)) if spell.has_damage else 0

  spell-attack:
    let:
      ac: >
        (target.ac_against_touch if touch else target.usual_ac)
        + (target.against_missiles if is_ranged else target.against_melee) + for_cover
      bonus: spell_to_hit + (missile_attack_modifier - into_melee if is_ranged else melee_attack_modifier)
      hit: roll == sure_hit or (roll != sure_miss and roll + bonus >= ac)
      confirm: attack_roll if roll == 20 and spell.has_damage and not target.immune_to_criticals else 0
      critical: confirm == 20 or (confirm > 1 and confirm + bonus >= ac)
    succeeds: hit
    then: {roll: spell, with: {multiplier: 1 + critical}}

  stabilization:
    let: {roll: 1d20}
    succeeds: roll == 20 or roll + con_bonus + hp >= 10
    then: {tell: is stable, removes: bleeding-out}
    else: {bleed: bleeding}

triggers:
  caught-flat-footed: {when: start, then: {gives: {mark: flat-footed, lasts: next_turn_in}}, quiet: true}
  at-zero: {when: damaged, if: hp == 0 and up and falls_at == -1, then: {gives: disabled}, quiet: true}

marks:
  flat-footed: {changes: {off_guard: 1}, ends_on: action, quiet: true}
  disabled:
    pace: -1
    ends_on: healing
    triggers:
      strain: {when: [attacks, casts a harmful spell], if: up and hp == 0, then: {bleed: 1}, quiet: true}
  bleeding-out: {every: next_turn_in, then: [{roll: stabilization}]}
  prone: {missile_ac: 4}
  defending: {melee_ac: 0, ac: 4}

under:
  rounds:
    turns:
      order:
        - {high: initiative_roll, label: initiative}
        - high: block.initiative_bonus if block.has_initiative_bonus else dex_bonus
        - lot
    terms:
      free_step_every: ruleset.round
      paced_speed: {1: "speed + min(speed, 30)"}
      # A stride is a move action. One who is staggered has a move or a standard action, and not both.
      strides: 1 if pace < 0 else 2
      # A move cannot go on after the standard action, so that takes all that is left of it.
      action_movement: stride if movement == strides * stride else max(stride, movement)
      stand_movement: stride
      reloading: {by: kind, light-crossbow: 1, sling: 1, heavy-crossbow: 2, otherwise: 0}
    breaks:
      lose-spell: {save: 1d20 + concentration_bonus, against: 10 + damage + spell_level}
    rolls:
      casting-defensively:
        let: {total: 1d20 + concentration_bonus, dc: 15 + 2 * spell_level}
        succeeds: total >= dc
        tells: [total, dc]
        else: interrupt
    actions:
      attack:
        phases:
          # A second attack makes it a full attack, which takes the move action too.
          full-attack: {if: blows > 1, costs: {movement: stride}, lands: 1, before: next-attack}
          next-attack: {repeat: blows - 2}
      reload-and-shoot:
        does: attack
        for: reloading
        starts_at: attack
        phases:
          reload: {costs: {movement: "min(reloading, strides) * stride"}, keeps: true}
          attack: {costs: {actions_left: 1, movement: action_movement}, lands: 1}
      charge:
        does: charge
        single: true
        needs: target.distance >= reach + 10 and target.in_sight
        to_hit: 2
        on_begin: {gives: {mark: charging, lasts: next_turn_in}}
        gaits: {run: speed}
        phases:
          start: {costs: {actions_left: 1, movement: strides * stride}}
          step: {step: 0, most_steps: strides * stride / 5, lands: 1}
      spell:
        on_begin: {if: spell.is_magic and threatened, roll: casting-defensively}
        phases:
          cast: {costs: {movement: strides * stride if long_casting else action_movement}}
      draw: {phases: {unsheathe: {costs: {draws_left: 0, movement: stride}}}}
    marks:
      charging: {ac: -2, quiet: true}
