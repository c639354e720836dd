about: The monk, in the Way of the Open Hand.

features:
  martial-arts:
    about: Dex and a growing die for unarmed strikes and monk weapons, and one more strike as a bonus action.
    terms:
      is_unburdened: armor_weight == 'none' and not shield
      is_monk_weapon: >
        kind == 'unarmed' or type in ('club', 'dagger', 'handaxe', 'javelin', 'melee-javelin', 'light-hammer', 'mace',
        'quarterstaff', 'sickle', 'spear', 'shortsword', 'thrown-dagger', 'thrown-handaxe', 'thrown-light-hammer',
        'thrown-spear')
      uses_martial_arts: martial_arts and is_unburdened and is_monk_weapon
      martial_arts_die: 1d8 if level >= 11 else 1d6 if level >= 5 else 1d4
      is_bonus_strike: type in ('martial-arts-strike', 'flurry-of-blows')
    wraps:
      weapon_ability: max(str_bonus, dex_bonus) if uses_martial_arts else weapon_ability
      weapon_dice: >
        martial_arts_die
        if uses_martial_arts and not weapon.has_damage and die_size(weapon_dice) < die_size(martial_arts_die)
        else weapon_dice
    with_turns:
      weapons:
        - {name: martial arts strike, type: martial-arts-strike, base: unarmed,
           needs: has_attacked and is_unburdened and not missile_in_hand}
      marks:
        has-attacked: {quiet: true}
      triggers:
        first attack:
          {when: attacks, if: not has_attacked, then: {to: me, gives: {mark: has-attacked, lasts: 1}}, quiet: true}
      actions:
        bonus strike:
          does: attack
          for: is_bonus_strike
          phases:
            attack: {costs: {quick_actions_left: 1}, lands: 1}
            next-attack: {repeat: type == 'flurry-of-blows', lands: 1}
    on_a_timeline:
      requires: [bonus-attacks]
      weapons: [{name: martial arts strike, type: martial-arts-strike, base: unarmed, needs: false}]
      offers:
        martial arts:
          when: attacks
          if: is_unburdened and target.up and target.distance <= 5
          usually: not (flurry_of_blows and ki_points)
          costs: {bonus_attacks: 1}
          then: {strike: 1, using: martial arts strike}

  ki:
    about: A ki point for each level, which a short rest restores.
    terms:
      ki_dc: 8 + proficiency + wis_bonus
    pools:
      ki_points: {most: level if ki else 0, restored_by: short rest}

  flurry-of-blows:
    about: After it attacks, a ki point buys two unarmed strikes as a bonus action.
    requires: [ki, martial-arts]
    with_turns:
      weapons:
        - {name: flurry of blows, type: flurry-of-blows, base: unarmed, needs: has_attacked, costs: {ki_points: 1}}
    on_a_timeline:
      weapons: [{name: flurry of blows, type: flurry-of-blows, base: unarmed, needs: false}]
      offers:
        flurry of blows:
          when: attacks
          if: target.up and target.distance <= 5
          costs: {ki_points: 1, bonus_attacks: 1}
          then: [&flurry {strike: 1, using: flurry of blows}, {next_wave: true, then: *flurry}]

  patient-defense:
    about: A ki point buys the Dodge action as a bonus action.
    requires: [ki]
    offers:
      patient defense:
        when: begins a turn
        usually: threatened and hp <= max_hp / 3
        costs: {ki_points: 1}
        then: {gives: {mark: defending, lasts: next_turn_in}}
    with_turns: {offers: {patient defense: {costs: {quick_actions_left: 1}}}}
    on_a_timeline: {requires: [ki, bonus-attacks], offers: {patient defense: {costs: {bonus_attacks: 1}}}}

  step-of-the-wind:
    about: A ki point buys a Dash or a Disengage as a bonus action.
    with_turns:
      requires: [ki, quick-moves]
      offers:
        step of the wind (dash):
          when: begins a turn
          usually: dash_would_close
          costs: {ki_points: 1, quick_actions_left: 1}
          then: {gives: {mark: dashing, lasts: 1}}
        step of the wind (disengage):
          when: begins an action
          if: walks_from_a_threat
          usually: hp <= max_hp / 2
          costs: {ki_points: 1, quick_actions_left: 1}
          then: {to: me, gives: {mark: disengaged, lasts: 1}}
    on_a_timeline: {left_out: all of it}

  unarmored-movement:
    about: With no armor or shield, 10 ft more speed; 15 from level 6, and 20 from level 10.
    changes: {speed: "10 + 5 * (level >= 6) + 5 * (level >= 10) if armor_weight == 'none' and not shield else 0"}

  deflect-missiles:
    about: A reaction that takes 1d10 + Dex + its level off a missile's damage.
    requires: [reactions]
    offers:
      deflect missiles:
        during: attack
        if: missile and hit
        costs: {reactions: 1}
        adds: {deflected: 1d10 + dex_bonus + level}
    left_out: throwing the missile back

  open-hand-technique:
    about: A hit in a flurry of blows knocks its target prone, unless that makes a Dex save.
    requires: [ki]
    riders:
      open hand technique:
        if: type == 'flurry-of-blows' and target.hp > dealt and not (target.prone or target.immune_to_prone)
        roll: save
        save: dex
        against: prone
        with: {dc: ki_dc}
        else: {gives: prone}
    left_out: the choice to push or to stop reactions

  stunning-strike:
    about: On a melee hit, a ki point stuns the target through the monk's next turn, unless it makes a Con save.
    requires: [ki, stunned, until-turn]
    riders:
      stunning strike:
        {if: melee and ki_points and target.hp > dealt, roll: stunning-blow, with: {hp_left: target.hp - dealt}}
    rolls:
      stunning-blow:
        let: {hp_left: 0}
    offers:
      stunning strike:
        during: stunning-blow
        by: me
        usually: hp_left > 3 * level and not (target.cannot_act or target.immune_to_stunned)
        costs: {ki_points: 1}
        then:
          to: target
          roll: save
          save: con
          against: stunned
          with: {dc: ki_dc}
          else: {gives: {mark: stunned, lasts: until_turn_ends}}

  ki-empowered-strikes:
    about: Its unarmed strikes count as magic.
    changes: {strikes_as_magic: kind == 'unarmed'}

  wholeness-of-body:
    about: An action that heals it three times its level, once a day.
    spells: [{name: wholeness of body, kind: innate, level: 0, range: 0, healing: 3 * level, uses: 1}]

  stillness-of-mind:
    about: An action that ends a charm or a fear on it.
    requires: [charmed, frightened]
    spells:
      - {name: stillness of mind, kind: innate, level: 0, range: 0, uses: unlimited, harmful: false,
         needs: charmed or frightened, then: {if: charmed, removes: charmed, else: {removes: frightened}}}

  purity-of-body:
    about: It is immune to poison and disease.
    immune: [poison, poisoned, disease]

  tranquility:
    about: It begins the day under a sanctuary spell, which lasts until it attacks.
    requires: [ki, in-sanctuary]
    pools:
      tranquil_starts: {most: 1 if tranquility else 0}
    triggers:
      tranquility:
        when: start
        if: tranquil_starts
        then: {spend: {tranquil_starts: 1}, gives: {mark: in-sanctuary, amount: ki_dc}}
        quiet: true

  slow-fall: {about: It takes less damage from a fall. Nobody falls in a fight.}
