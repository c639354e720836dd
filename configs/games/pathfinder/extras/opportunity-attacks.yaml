about: >
  Once a round, a free attack on an enemy in reach who moves, shoots, stands up or is otherwise distracted. A 5 ft step
  is safe. It takes a weapon, and an enemy who is seen and has no cover.
options:
  opportunity_attacks: [true, false]
keys:
  member: {attacks_of_opportunity: usual_openings}
  weapon: {threatens: kind != 'unarmed' or has_armed_fists}
terms:
  usual_openings: 1
  has_armed_fists: false
  is_too_busy: defending or is_mid_spell
  # Only Combat Reflexes gives more than one, and it also allows them while flat-footed.
  is_unready: flat_footed and can_be_caught_out and attacks_of_opportunity < 2
  is_on_watch: threatens and not (cannot_attack or missile_in_hand or is_too_busy or is_unready)
  can_seize_opening: is_on_watch and is_in_view and not (target.behind_cover or target.cover_modifier)
pools:
  openings: {most: attacks_of_opportunity, refill: attacks_of_opportunity, every: next_turn_in}
marks:
  struck-in-passing: {quiet: true}
offers:
  attack of opportunity:
    for: opportunity_attacks
    when: enemy moves in reach
    if: can_seize_opening and not (target.is_withdrawing or struck_in_passing)
    costs: {openings: 1}
    then:
      - strike
      # One move is one opening, however many squares it crosses.
      - if: attacks_of_opportunity > 1
        gives: {mark: struck-in-passing, lasts: turn_length if turn_length else ruleset.round / 2}
  opportunity attack:
    for: opportunity_attacks
    when: begins an action
    of: enemies
    within: 30
    if: can_seize_opening and target.distance <= reach and target.provokes
    costs: {openings: 1}
    then: strike
