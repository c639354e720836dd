creatures:
  marsh-hound:
    type: [monstrosity]
    size: large
    level: 3
    hp: 22
    ac: 13
    speed: 40 ft
    str: 16
    dex: 12
    con: 14
    int: 5
    wis: 12
    cha: 8
    saves: {str: 3, dex: 1, con: 2, int: -3, wis: 1, cha: -1}
    resist: {cold: half}
    pack_tactics: true
    weapons:
      - {name: bite, kind: natural, attack_bonus: 5, damage: 1d8+3, damage_type: piercing, plus: [{save: str, dc: 12, condition: prone}]}
    spells:
      - {name: frost breath, kind: breath, damage_type: cold, save: dex half, dc: 12, damage: 2d6, cone: 15, recharge: 5-6}
    left_out:
      - mire step

  reed-snake:
    type: [magical beast]
    size: medium
    level: 3
    hp: 16
    ac: 14
    touch_ac: 12
    speed: 20 ft
    str: 15
    dex: 15
    int: 2
    cha: 4
    saves: {fort: 3, ref: 5, will: 1}
    cmb: +5 (+9 grapple)
    cmd: 17
    immune: [trip]
    dr: 2/magic
    constrict: 1d4+2
    weapons:
      - {name: bite, kind: natural, attack_bonus: 5, damage: 1d4+2, damage_type: piercing, plus: [grab, {name: poison, type: poison, save: fort, dc: 12, drain: {str: 1d2}, every: 1 round, times: 4}], counts_as: [magic]}

  bog-creeper:
    type: [monster]
    level: 2
    hp: 9
    ac: 13
    thac0: 18
    speed: 30 ft
    save_targets: {death: 12, wands: 13, paralysis: 14, breath: 15, spells: 16}
    morale: 9
    weapons:
      - {name: claw, kind: natural, damage: 1d3, damage_type: slashing, plus: [{name: paralysis, save: paralysis, condition: paralyzed, lasts: 1d4 rounds}]}
    routine: [2 claw]
    guessed:
      - its type is monster
