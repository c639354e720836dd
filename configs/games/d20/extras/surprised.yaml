about: Does nothing for the first round, and is off guard. A side rolls once for all.
terms:
  surprise_time: ruleset.round
marks:
  surprised: {forbids: everything, changes: {off_guard: 1}}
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
