about: The monk's flurry, ki and defences. Stunning Fist is among the feats.

features:
  monk-ac-bonus:
    about: With no armor or shield, it adds its Wis bonus and a quarter of its level to AC and CMD.
    terms: {monk_ac: "0 if armor_bonus or shield else max(0, wis_bonus) + level // 4"}
    changes: {touch_class: monk_ac, more_cmd: monk_ac}
  flurry-of-blows:
    about: Unarmed or with a monk weapon, a full attack has more blows, at its level less 2 in place of base attack.
    with_turns:
      terms:
        is_monk_weapon: kind == 'unarmed' or type in ('kama', 'nunchaku', 'quarterstaff', 'sai', 'shuriken', 'siangham')
        # A printed `+4/+4` is a flurry already.
        flurries: >
          flurry_of_blows and is_monk_weapon and written_attacks == 1 and can_add_attacks
          and not (armor_bonus or shield)
      wraps:
        added_attacks: 1 + min(3, (level - 1) // 5) + (level >= 8) + (level >= 15) if flurries else added_attacks
        added_attack_penalty: 5 * (attack_number // 2) if flurries else added_attack_penalty
        weapon_to_hit: weapon_to_hit + (level - 2 - base_attack if flurries and is_full_attack else 0)
        damage_bonus: damage_bonus - (strength_damage - str_bonus if flurries and is_full_attack else 0)
    on_a_timeline: {left_out: all of it}
  ki-pool:
    about: A point buys one more blow in a flurry or, when it is badly hurt, +4 AC for a round. It keeps the last one.
    requires: [in-hand]
    parameters: {daily_ki: level // 2 + wis_bonus}
    terms: {is_hard_pressed: threatened and 3 * hp < max_hp}
    pools:
      ki: {most: "max(0, daily_ki) if ki_pool else 0"}
    marks:
      evasive: {changes: {dodge_bonus: 4}, quiet: true}
    offers:
      ki for +4 AC:
        when: begins a turn
        usually: is_hard_pressed and ki > 1
        costs: {ki: 1}
        then: {gives: {mark: evasive, lasts: next_turn_in}}
    with_turns:
      requires: [in-hand, flurry-of-blows]
      marks:
        striking-with-ki: {changes: {ki_blows: 1}, quiet: true}
      terms: {ki_blows: 0}
      offers:
        ki for +4 AC: {costs: {quick_actions_left: 1}}
        ki for another blow:
          for: flurry_of_blows and not (armor_bonus or shield)
          when: begins a turn
          if: not (evasive or single_action)
          usually: >
            ki > 1 and nearest.distance <= reach and not (is_hard_pressed or prone) and nearest.hp > me.in_hand_harm
          costs: {ki: 1, quick_actions_left: 1}
          then: {gives: {mark: striking-with-ki, lasts: turn_length}}
      wraps:
        more_blows: more_blows + (ki_blows if flurry_of_blows and is_monk_weapon else 0)
  extra-ki: {about: Two more points of ki., requires: [ki-pool], changes: {daily_ki: 2}}
  wholeness-of-body:
    about: For 2 ki and a standard action, it heals as many hit points as its level.
    requires: [ki-pool]
    spells:
      {name: wholeness of body, kind: innate, range: 0, healing: level, uses: unlimited, costs: {ki: 2},
       usually: 2 * hp < max_hp and not threatened}
  maneuver-training:
    about: Its CMB counts its level in place of its base attack.
    changes: {more_cmb: level - base_attack}
  still-mind:
    about: +2 to saves against whatever affects the mind.
    marks: {still-minded: {saves_against: {mind: 2}, quiet: true}}
    triggers:
      still-mind: {when: start, then: {gives: still-minded}, quiet: true}
  purity-of-body: {about: It is immune to disease., immune: disease}
  diamond-body: {about: It is immune to poison., immune: poison}
  improved-evasion:
    about: It takes no damage when a Reflex save would halve it, and half if the save fails.
    requires: [evasion]
    changes: {evasion: 1}
    wraps:
      is_half_evaded: is_half_evaded or (target.improved_evasion and spell.save == 'half' and is_evaded)
  slow-fall: {about: It falls gently beside a wall.}
  high-jump: {about: It jumps far.}

unplayed_features: [abundant-step]
