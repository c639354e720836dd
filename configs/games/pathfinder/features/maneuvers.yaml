about: Bull rush and overrun with their feats, and the feats for fighting on the move.

features:
  bull-rush:
    about: It can be ordered to `bull-rush`, which pushes an enemy back and draws an attack of opportunity.
    requires: [maneuver]
    actions:
      bull-rush:
        targets: enemy
        needs: can_maneuver
        on_begin:
          if: not improved_bull_rush
          then: &provokes
            - {to: me, gives: &left_open {mark: left-open, lasts: 1}}
            - {to: target, gives: &opening {mark: seeing-an-opening, lasts: 1}}
        then:
          if: is_maneuvering
          roll: maneuver
          with: {edge: 2 * improved_bull_rush + 2 * greater_bull_rush, resistance: 2 * target.improved_bull_rush}
          then:
            if: greater_bull_rush
            else: &pushed_back {push: "5 + 5 * (max(0, total - dc) // 5)"}
            # The rusher's friends strike before the target is out of their reach.
            then:
              - gives: *left_open
              - {to: friends, within: 60, gives: *opening}
              - {next_wave: true, then: {next_wave: true, then: *pushed_back}}
    with_turns:
      actions:
        bull-rush: &standard_action {phases: {maneuver: {costs: {actions_left: 1, movement: action_movement}}}}
    on_a_timeline:
      actions:
        bull-rush: &half_a_round {phases: {maneuver: ruleset.round / 2}}
  improved-bull-rush:
    about: +2 to a bull rush and against one, and its own draws no attack of opportunity.
    requires: [bull-rush]
    changes: {bull_rush: 1}
  greater-bull-rush:
    about: Another +2 to a bull rush, and its friends get attacks of opportunity on the one who is pushed.
    requires: [bull-rush]
    changes: {bull_rush: 1}

  overrun:
    about: It can be ordered to `overrun`, which may knock an enemy prone and draws an attack of opportunity.
    left_out: &passing_through [moving through the enemy's space]
    requires: [maneuver]
    # A printed bonus against trips is for more legs, which count here too.
    terms: {sure_footing: block.cmd_more_against_trip}
    actions:
      overrun:
        targets: enemy
        needs: can_maneuver
        on_begin: {if: not improved_overrun, then: *provokes}
        then:
          if: is_maneuvering
          roll: maneuver
          with:
            edge: 2 * improved_overrun + 2 * greater_overrun
            resistance: 2 * target.improved_overrun + target.sure_footing
          then:
            if: total >= dc + 5 and not (target.prone or target.immune_to_prone)
            then:
              - gives: prone
              - {if: greater_overrun, then: [{gives: *left_open}, {to: allies, within: 60, gives: *opening}]}
    with_turns: {actions: {overrun: *standard_action}}
    on_a_timeline: {actions: {overrun: *half_a_round}}
  improved-overrun:
    about: +2 to an overrun and against one, and its own draws no attack of opportunity.
    left_out: *passing_through
    requires: [overrun]
    changes: {overrun: 1}
  greater-overrun:
    about: Another +2 to an overrun, and one whom it knocks prone draws attacks of opportunity.
    requires: [overrun]
    changes: {overrun: 1}

  awesome-blow:
    about: With one maneuver it hurts a smaller enemy, and throws it 10 ft and prone.
    requires: [maneuver, in-hand]
    actions:
      awesome-blow:
        targets: enemy
        needs: can_maneuver and target.size_rank < size_rank and not (target.incorporeal or missile_in_hand)
        then:
          if: is_maneuvering
          roll: maneuver
          then:
            - harm: max(1, me.in_hand_harm) - target.damage_reduction
              type: bludgeoning
              counts_as: natural
            - {push: 10, gives: prone}
    with_turns: {actions: {awesome-blow: *standard_action}}
    on_a_timeline: {actions: {awesome-blow: *half_a_round}}

  flyby-attack:
    about: If it can fly, it may take its standard action in the middle of its move.
    with_turns:
      wraps: {action_movement: stride if flyby_attack and is_flying else action_movement}
    on_a_timeline: &only_with_turns {left_out: all of it}
  spring-attack:
    about: It moves at least 10 ft, strikes once and moves on, and its target gets no attack of opportunity.
    with_turns:
      requires: [in-hand]
      marks: {sprung-at: {quiet: true}}
      actions:
        spring-attack:
          does: charge
          order: spring-attack
          for: melee
          single: true
          needs: >
            single_action <= 0 and movement == strides * stride and reach + 10 <= target.distance <= reach + stride
            and target.clear_run
          on_begin: {to: target, gives: {mark: sprung-at, lasts: turn_length}}
          gaits: {run: speed}
          phases:
            start: {costs: {actions_left: 1, movement: stride}}
            step: {step: 0, most_steps: stride / 5, costs: {movement: 5}, lands: 1}
      wraps:
        can_seize_opening: can_seize_opening and not sprung_at
        is_striking: is_striking or action == 'spring-attack'
    on_a_timeline: *only_with_turns
  wind-stance:
    about: For a round after it moves more than 5 ft, one ranged hit in five misses it.
    marks:
      has-stepped: {quiet: true}
      weaving: {quiet: true}
    triggers:
      weaving:
        when: moves
        then:
          - {if: has_stepped, gives: {mark: weaving, lasts: 1 round}}
          - gives: {mark: has-stepped, lasts: turn_length or ruleset.round / 2}
        quiet: true
    wraps:
      sight_miss_chance: max(sight_miss_chance, 20 if is_ranged and target.weaving and not target.outlined else 0)
