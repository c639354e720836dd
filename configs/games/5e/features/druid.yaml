features:
  wild-shape:
    about: Twice between rests, it takes the shape of a beast, which another feature names.
    left_out: [the beast's size and traits, reactions, changing back at will]
    requires: [common-terms]
    order: 3
    terms:
      shape_hp: 0
      shape_ac: 0
      shape_speed: 0
      shape_str: 0
      shape_dex: 0
      shape_con: 0
      is_merged_weapon: (melee or missile) and kind != 'natural' and is_shaped
    pools:
      wild_shapes: {most: 2 if wild_shape else 0, restored_by: short rest}
      beast_hit_points: {most: shape_hp, start: 0, absorbs: true}
    marks:
      in-beast-shape:
        told_as: is in wild shape
        harmful: false
        forbids: [spells, use]
        changes:
          {is_shaped: 1, reactions_lost: 1, speed: shape_speed - speed, str: shape_str - str,
           dex: shape_dex - dex, con: shape_con - con}
        triggers:
          beast falls:
            {when: [damaged, falls], if: down or not beast_hit_points, then: {removes: in-beast-shape}, quiet: true}
          own shape: {when: ends, if: beast_hit_points, then: {spend: {beast_hit_points: shape_hp}}, quiet: true}
    wraps:
      usual_ac: shape_ac if is_shaped else usual_ac
      can_use: can_use and not is_merged_weapon
    spells:
      - name: wild shape
        kind: innate
        uses: unlimited
        range: 0
        costs: {wild_shapes: 1}
        needs: shape_hp and not in_beast_shape
        usually: 3 * hp <= max_hp     # its spells do more than a beast can
        condition: in-beast-shape
        then: {gain: {beast_hit_points: shape_hp}}
  wolf-shape:
    about: Its Wild Shape is a wolf.
    group: beast shape
    requires: [wild-shape]
    changes: {shape_hp: 11, shape_ac: 13, shape_speed: 40, shape_str: 12, shape_dex: 15, shape_con: 12}
    weapons:
      - {name: wolf bite, kind: natural, needs: in_beast_shape, attack_bonus: 4, damage: 2d4+2, damage_type: piercing,
         plus: {save: str, dc: 11, condition: prone}}
  warhorse-shape:
    about: Its Wild Shape is a warhorse, which the book allows from level 4.
    group: beast shape
    requires: [wild-shape]
    changes: {shape_hp: 19, shape_ac: 11, shape_speed: 60, shape_str: 18, shape_dex: 12, shape_con: 13}
    weapons:
      - {name: hooves, kind: natural, needs: in_beast_shape, attack_bonus: 6, damage: 2d6+4, damage_type: bludgeoning}
  dire-wolf-shape:
    about: Its Wild Shape is a dire wolf, which the book allows from level 8.
    group: beast shape
    requires: [wild-shape]
    changes: {shape_hp: 37, shape_ac: 14, shape_speed: 50, shape_str: 17, shape_dex: 15, shape_con: 15}
    weapons:
      - {name: dire wolf bite, kind: natural, needs: in_beast_shape, attack_bonus: 5, damage: 2d6+3,
         damage_type: piercing, plus: {save: str, dc: 13, condition: prone}}
  natures-ward:
    about: It is immune to poison and disease.
    immune: [poison, poisoned, disease]
    left_out: the ward against elementals and fey
  lands-stride: {about: "It crosses natural rough ground freely, of which maps have none."}
  druidic: {about: It knows the druids' language.}
