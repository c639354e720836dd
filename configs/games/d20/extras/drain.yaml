about: >
  Each 2 points of a score cost 1 from what that score helps, and each level 1 from attacks and saves, and 5 hit points.
  With no Con or no levels left it dies, and with none of another score it is paralyzed.
requires: [paralyzed]
marks:
  str-drained: {told_as: "is down {amount} Str", stacks: add, lingers: true, recovers: 1, changes: {str_lost: 1}}
  dex-drained: {told_as: "is down {amount} Dex", stacks: add, lingers: true, recovers: 1, changes: {dex_lost: 1}}
  con-drained: {told_as: "is down {amount} Con", stacks: add, lingers: true, recovers: 1}
  int-drained: {told_as: "is down {amount} Int", stacks: add, lingers: true, recovers: 1}
  wis-drained: {told_as: "is down {amount} Wis", stacks: add, lingers: true, recovers: 1, changes: {wis_lost: 1}}
  cha-drained: {told_as: "is down {amount} Cha", stacks: add, lingers: true, recovers: 1}
  level-drained: {stacks: add, lingers: true, attack: -1, changes: {save_modifier: -1}}
terms:
  levels: block.hit_dice
  hit_points_a_level: 5
  can_lose_scores: not (immune_to_ability_damage or immune_to_ability_drain)
  str_lost: 0
  dex_lost: 0
  wis_lost: 0
rolls:
  drain-str:
    needs: target.can_lose_scores
    let: {points: 1}
    then:
      - gives: {mark: str-drained, amount: points}
      - {if: target.str_drained + points >= target.str, gives: paralyzed}
  drain-dex:
    needs: target.can_lose_scores
    let: {points: 1}
    then:
      - gives: {mark: dex-drained, amount: points}
      - {if: target.dex_drained + points >= target.dex, gives: paralyzed}
  drain-int:
    needs: target.can_lose_scores
    let: {points: 1}
    then:
      - gives: {mark: int-drained, amount: points}
      - {if: target.int_drained + points >= target.int, gives: paralyzed}
  drain-wis:
    needs: target.can_lose_scores
    let: {points: 1}
    then:
      - gives: {mark: wis-drained, amount: points}
      - {if: target.wis_drained + points >= target.wis, gives: paralyzed}
  drain-cha:
    needs: target.can_lose_scores
    let: {points: 1}
    then:
      - gives: {mark: cha-drained, amount: points}
      - {if: target.cha_drained + points >= target.cha, gives: paralyzed}
  drain-con:
    needs: target.can_lose_scores
    let: {points: 1}
    then:
      - gives: {mark: con-drained, amount: points}
      - bleed: target.levels * ((target.con_drained + points) // 2 - target.con_drained // 2)
      - {if: target.con_drained + points >= target.con, kill: 1}
  drain-level:
    needs: not target.immune_to_negative_levels
    let: {points: 1}
    then:
      - gives: {mark: level-drained, amount: points}
      - {bleed: hit_points_a_level * points, wither: hit_points_a_level * points}
      - {if: target.level_drained + points >= target.levels, kill: 1}
  drain-max-hp:
    let: {points: 1}
    then: [{wither: points}, {if: points >= target.max_hp, kill: 1}]
wraps:
  melee_attack_modifier: melee_attack_modifier - str_lost // 2
  weapon_damage_modifier: weapon_damage_modifier - (str_lost // 2 if melee else 0)
  missile_attack_modifier: missile_attack_modifier - dex_lost // 2
  guard_lost: guard_lost + dex_lost // 2
  save_modifier: save_modifier - wis_lost // 2
