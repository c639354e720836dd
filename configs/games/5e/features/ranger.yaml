about: The ranger, as a Hunter.

features:
  colossus-slayer:
    about: Once a turn, 1d8 more damage to one who is already hurt.
    group: hunter's prey
    # A mark would come too late for the other shots of a volley, but an offer is paid for at once.
    pools:
      slaying_blows: {most: 1 if colossus_slayer else 0, refill: 1, every: one_turn}
    riders:
      colossus slayer:
        if: slaying_blows and dealt < target.hp < target.max_hp
        roll: slaying-blow
        then: {name: colossus slayer, harm: (dice_factor)d8, type: same}
    rolls:
      slaying-blow: {let: {taken: false}, succeeds: taken}
    offers:
      colossus slayer: {during: slaying-blow, by: me, costs: {slaying_blows: 1}, adds: {taken: 1}}
  giant-killer:
    about: A reaction. It attacks a Large or larger enemy within 5 ft who has attacked it.
    group: hunter's prey
    requires: [common-terms, reactions]
    offers:
      giant killer:
        when: attacked
        if: >
          target.size_modifier < 0 and target.distance <= 5 and sees_target and not (cannot_attack or charmed_by_target)
        costs: {reactions: 1}
        then: {strike: 1, using: held}
  horde-breaker: {about: One more attack on an enemy beside its target., group: hunter's prey, left_out: all of it}

  multiattack-defense:
    about: Once it is hit, +4 AC against that attacker for the rest of the turn.
    group: defensive tactics
    with_turns:
      marks:
        wary: {ac: 4, quiet: true}
      triggers:
        multiattack defense: {when: hit, if: not wary, then: {to: me, gives: {mark: wary, lasts: 1}}, quiet: true}
    on_a_timeline: {left_out: all of it}
  steel-will:
    about: Advantage on saves against being frightened.
    group: defensive tactics
    marks:
      steeled: {advantage_against: frightened, quiet: true}
    triggers:
      steeling: {when: start, then: {gives: steeled}, quiet: true}
  escape-the-horde: {about: Opportunity attacks on it have disadvantage., group: defensive tactics, left_out: all of it}

  volley:
    about: An action that shoots once at each enemy within 10 ft of a point.
    group: hunter's multiattack
    spells:
      - {name: volley, kind: innate, level: 0, range: 150, area: 10, targets: 25, recharge: 1 round, harmful: true,
         needs: missile_in_hand and has_missiles, then: {strike: 1, using: held}}
  whirlwind-attack:
    about: An action that strikes once at each enemy within 5 ft.
    group: hunter's multiattack
    spells:
      - {name: whirlwind attack, kind: innate, level: 0, range: 0, area: 5, targets: 25, recharge: 1 round,
         harmful: true, needs: not missile_in_hand, then: strike}

  favored-enemy: {about: It tracks and recalls one type of creature well. That gives nothing in a fight.}
  natural-explorer: {about: It travels well in one type of land. That gives nothing in a fight.}
  primeval-awareness: {about: It senses creatures within a mile. That gives nothing in a fight.}

unplayed_features: [hide-in-plain-sight]
