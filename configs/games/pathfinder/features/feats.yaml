about: The Core Rulebook's feats, but for those of spellcasters. One that a printed number includes changes only a derived one.

features:
  toughness:
    about: One more hit point a level, and at least 3.
    changes: {bonus_hp: "max(3, level)"}
  improved-initiative:
    about: +4 to initiative.
    changes: {usual_initiative: 4}
  dodge:
    about: +1 AC, unless it is off guard.
    changes: {touch_class: 1, dodging_ac: 0 if block.has_flat_footed_ac else 1}
  point-blank-shot:
    about: +1 to hit and damage with a ranged weapon within 30 ft.
    terms:
      is_point_blank: point_blank_shot and is_ranged and target.distance <= 30
    wraps:
      missile_attack_modifier: missile_attack_modifier + is_point_blank
      weapon_damage_modifier: weapon_damage_modifier + is_point_blank
  precise-shot:
    about: It has no penalty for shooting into a melee.
  weapon-finesse:
    about: It may use Dex to hit with a light weapon, a rapier or a touch.
    terms:
      is_finesse_weapon: >
        kind in ('light', 'unarmed', 'natural') or type in ('rapier', 'whip', 'spiked-chain', 'elven-curve-blade')
    changes:
      attack_total: max(0, dex_bonus - str_bonus) if is_finesse_weapon else 0
      usual_spell_to_hit: 0 if is_ranged else max(0, dex_bonus - str_bonus)
