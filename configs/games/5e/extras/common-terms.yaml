about: What this game's conditions change and its rolls read.
requires: [advantage, airborne, one-turn, until-turn]
terms:
  immobile: 0                     # a condition sets its speed to 0
  has_no_speed: immobile or (speed <= 0 and not block.fly)    # so it cannot stand up or dodge
  sightless: 0
  revealed: 0                     # being invisible does it no good
  spots_invisible: 0
  invisible_share: 0              # how much of its advantage and concealment comes from being invisible
  seen_through: target.invisible_share if spots_invisible else 0
  found_out: invisible_share if target.spots_invisible else 0
  sees_target: target.in_sight and not (sightless or target.concealment > seen_through)
  charmed_by_target: 0
  needs_to_be_seen: 0             # how much of `grants_advantage` is only for attackers who can see
  rough_ground: 0                 # each step costs double
  rough_floor: 0                  # the same, unless it is airborne
  thick_ground: 0                 # each step costs four times as much, unless it is airborne
  loses_grip: 0                   # it cannot keep up a grapple, though it can act
  is_shaped: 0                    # it is in a wild shape
  extra_dashes: 0
  actions_lost: 0
  reactions_lost: 0
  check_disadvantage: 0
  fails_str_and_dex_saves: 0
  dex_save_modifier: 0
  con_save_advantage: 0
  wis_save_advantage: 0
  death_save_advantage: 0
  check_roll: 2d20kl1 if check_disadvantage > 0 else 1d20
  is_cantrip: spell.is_magic and kind != 'none' and spell_level == 0
  # With turns, rough ground costs movement. On a timeline it halves speed.
  speed_lost_to_ground: 0 if turn_length or block.fly else speed / 2
