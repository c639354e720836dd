about: Loses this many hit points as each of its turns starts, until it is healed. Only the worst bleed counts.
marks:
  bleed:
    told_as: "is bleeding {amount} hp a round"
    every: next_turn_in
    then: [{bleed: amount}, {next_wave: true, if: has_no_hit_points, gives: disabled}]
    ends_on: healing
wraps:
  has_lasting_harm: has_lasting_harm or bleed
