about: What an offer needs to know of the weapon in hand, as an attack begins.
keys:
  weapon:
    in_hand_to_hit: weapon_to_hit + attack_modifiers
    in_hand_harm: weapon_harm if weapon.does_harm and not weapon.touch else 0
    in_hand_power: power_rate
    in_hand_is_fist: kind == 'unarmed'
    in_hand_lag: 0 if kind == 'natural' else lag_of_later_attacks
terms:
  is_striking: action in ('attack', 'charge') and not shooting
  # The damage that Power Attack buys with each point. A printed natural weapon shows its rank by its numbers.
  power_rate: 1 if off_hand or is_secondary else 3 if kind in ('two-handed', 'pole-arm') or is_mighty else 2
  is_printed_natural: kind == 'natural' and weapon.has_attack_bonus and weapon.has_damage
  is_secondary: is_printed_natural and weapon.attack_bonus <= base_attack + str_bonus + size_modifier - 2
  is_mighty: is_printed_natural and weapon.damage_bonus >= two_hands_damage > str_bonus
  trade_penalty: 1 + base_attack // 4
  # How far the average attack of a full attack falls below the first.
  lag_of_later_attacks: 2 * min(3, max(0, base_attack - 1) // 5) if ruleset.has_turns else 0
  # The faces of the d20 that would hit, and what a hit would do. `me.` keeps a long formula from being copied in.
  faces_to_hit: 21 + me.in_hand_to_hit - in_hand_lag - target.usual_ac + target.guard_lost
  harm_of_hit: me.in_hand_harm - dr_to_beat
  needs_more_harm: me.in_hand_harm > 0 and 4 * target.hp > 3 * harm_of_hit
