about: It does nothing, and takes no reaction, until its first turn is over. A side rolls once for all.
requires: [common-terms]
marks:
  surprised: {forbids: everything, changes: {immobile: 1}}
triggers:
  taken-unawares:
    for: block.surprised
    when: start
    if: block.surprised_roll <= block.surprised_on
    then: {gives: {mark: surprised, lasts: until_turn_ends}}
    quiet: true
  ambushed:
    for: block.side_surprised
    when: start
    if: first_of_side and block.side_surprised_roll <= block.side_surprised_on
    then: {to: side, gives: {mark: surprised, lasts: target.until_turn_ends}}
    quiet: true
