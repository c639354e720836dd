about: >
  Does nothing for the first round, and is flat-footed until its first turn after that. With turns, all others have only
  a move or a standard action in that round. A side rolls once for all.
terms:
  surprise_time: ruleset.round
marks:
  surprised:
    forbids: everything
    changes: {off_guard: can_be_caught_out}
    triggers:
      surprise-round:
        when: start
        if: turn_length
        then: {to: others, within: 1000, gives: {mark: in-surprise-round, lasts: surprise_time}}
        quiet: true
      still-unready: {when: ends, then: {gives: {mark: flat-footed, lasts: next_turn_in}}, quiet: true}
  in-surprise-round: {changes: {single_action: 1}, quiet: true}
triggers:
  taken-unawares:
    for: block.surprised
    when: start
    if: block.surprised_roll <= block.surprised_on
    then: {gives: {mark: surprised, lasts: surprise_time}}
    quiet: true
  ambushed:
    for: block.side_surprised
    when: start
    if: first_of_side and block.side_surprised_roll <= block.side_surprised_on
    then: {to: side, gives: {mark: surprised, lasts: surprise_time}}
    quiet: true
