about: >
  Each 2 points of a score cost 1 from all that the score helps. Each negative level costs 1 from attacks, saves, CMD
  and caster level, and 5 hit points. With no Con or no levels left it dies, and with none of another score it is
  unconscious.
requires: [unconscious]
marks:
  str-drained: {told_as: "is down {amount} Str", stacks: add, lingers: true, recovers: 1}
  dex-drained: {told_as: "is down {amount} Dex", stacks: add, lingers: true, recovers: 1}
  con-drained: {told_as: "is down {amount} Con", stacks: add, lingers: true, recovers: 1}
  int-drained: {told_as: "is down {amount} Int", stacks: add, lingers: true, recovers: 1}
  wis-drained: {told_as: "is down {amount} Wis", stacks: add, lingers: true, recovers: 1}
  cha-drained: {told_as: "is down {amount} Cha", stacks: add, lingers: true, recovers: 1}
  level-drained:
    {stacks: add, lingers: true, attack: -1, changes: {save_modifier: -1, caster_level: -1, levels_lost: 1}}
terms:
  levels: block.hit_dice
  hit_points_a_level: 5
  can_lose_scores: not (immune_to_ability_damage or immune_to_ability_drain)
rolls:
  drain-str:
    needs: target.can_lose_scores
    let: {points: 1}
    then:
      - gives: {mark: str-drained, amount: points}
      - {if: target.str_drained + points >= target.str, gives: unconscious}
  drain-dex:
    needs: target.can_lose_scores
    let: {points: 1}
    then:
      - gives: {mark: dex-drained, amount: points}
      - {if: target.dex_drained + points >= target.dex, gives: unconscious}
  drain-con:
    needs: target.can_lose_scores
    let: {points: 1}
    then:
      - gives: {mark: con-drained, amount: points}
      - let: {lost: target.levels * ((target.con_drained + points) // 2 - target.con_drained // 2)}
        if: lost
        bleed: lost
        wither: lost
      - {if: target.con_drained + points >= target.con, kill: 1}
  drain-int:
    needs: target.can_lose_scores
    let: {points: 1}
    then:
      - gives: {mark: int-drained, amount: points}
      - {if: target.int_drained + points >= target.int, gives: unconscious}
  drain-wis:
    needs: target.can_lose_scores
    let: {points: 1}
    then:
      - gives: {mark: wis-drained, amount: points}
      - {if: target.wis_drained + points >= target.wis, gives: unconscious}
  drain-cha:
    needs: target.can_lose_scores
    let: {points: 1}
    then:
      - gives: {mark: cha-drained, amount: points}
      - {if: target.cha_drained + points >= target.cha, gives: unconscious}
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
  str_shift: str_shift - str_drained // 2
  dex_shift: dex_shift - dex_drained // 2
  con_shift: con_shift - con_drained // 2
  int_shift: int_shift - int_drained // 2
  wis_shift: wis_shift - wis_drained // 2
  cha_shift: cha_shift - cha_drained // 2
