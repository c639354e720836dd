about: What several martial classes share.

features:
  extra-attack:
    about: It attacks twice with one action, or more often with `extra_attacks`.
    parameters: {extra_attacks: 1}
    # A routine already lists its attacks, except that one of two weapons may leave out the extra ones.
    changes: {attacks: 0 if block.has_attacks or routine > 1 else extra_attacks}
    with_turns:
      wraps:
        blows: >
          max(blows, 2 + extra_attacks + pace) if extra_attack and has_second_weapon and pace >= 0 else blows
      # One who fells the last enemy in reach with an attack to spare may move, and then make it.
      pools:
        spare_attacks: {start: 0, most: 1}
      marks:
        attack-to-spare:
          quiet: true
          triggers: {lapses: {when: ends, then: {to: me, spend: {spare_attacks: 1}}, quiet: true}}
      triggers:
        attack to spare:
          when: fells
          if: swinging and other_turn_in and enemies and nearest.distance > reach
          then: {to: me, gain: {spare_attacks: 1}, gives: {mark: attack-to-spare, lasts: 1}}
          quiet: true
      actions:
        spare attack:
          does: attack
          order: spare_attack
          for: melee
          single: true
          costs: {spare_attacks: 1}
          phases: {attack: {lands: 1}}
    on_a_timeline: {left_out: the extra attacks where weapon speed sets the rate}
  unarmored-defense:
    about: With no armor it adds Con to its AC or, with `unarmored_with_wis` and no shield, Wis.
    parameters: {unarmored_with_wis: false}
    changes:
      armor_class: >
        0 if armor_weight != 'none' else max(0, (0 if shield else wis_bonus) if unarmored_with_wis else con_bonus)

  archery:
    about: +2 to hit with ranged weapons.
    group: fighting style
    changes: {attack_total: "2 if missile and (kind != 'thrown' or type == 'dart') else 0"}
  defense:
    about: +1 AC in armor.
    group: fighting style
    changes: {armor_class: armor_weight != 'none'}
  dueling:
    about: +2 damage with a melee weapon in one hand and no other weapon.
    group: fighting style
    changes:
      damage_bonus: >
        2 if (kind in ('light', 'one-handed') or (kind == 'thrown' and type != 'dart')) and not two_weapons else 0
  great-weapon-fighting:
    about: It rolls a 1 or a 2 again on the damage dice of a two-handed melee weapon.
    group: fighting style
    changes: {rerolls_up_to: "2 if kind in ('two-handed', 'pole-arm') else 0"}
  two-weapon-fighting:
    about: Its second weapon adds its ability bonus to damage.
    group: fighting style
    changes: {damage_bonus: "max(0, weapon_ability) if off_hand else 0"}
  protection:
    about: With a shield, its reaction gives disadvantage to an attack on a friend within 5 ft.
    group: fighting style
    requires: [common-terms, reactions]
    # No moment is "a friend is about to be attacked", so friends are covered as each attack begins.
    triggers:
      raise shield:
        for: shield
        when: begins an action
        of: enemies
        if: reactions and not cannot_act and sees_target and (target.swinging or target.shooting or target.casting)
        then:
          to: friends
          within: 5
          gives: {mark: behind-a-shield, amount: 2 if spots_invisible else 1, lasts: shield_cover_time}
        quiet: true
    terms:
      shield_cover_time: one_turn
    # The cover may outlast the attack that raised it, so each attack tests again whether it is seen.
    wraps:
      has_disadvantage: >
        has_disadvantage
        or (target.behind_a_shield and concealment <= (invisible_share if target.behind_a_shield > 1 else 0))
    marks:
      behind-a-shield:
        stacks: replace
        ends_on: [giver cannot act, move]
        quiet: true
        triggers:
          shield used:
            when: attacked
            if: target.concealment <= (target.invisible_share if behind_a_shield > 1 else 0)
            once: true
            quiet: true
            then:
              - to: friends
                within: 5
                budget: 1
                price: 1 if target.protection and target.shield and target.reactions else 2
                spend: {reactions: 1}
                tell: hinders that attack with a shield
              - {to: allies, within: 10, removes: behind-a-shield}
