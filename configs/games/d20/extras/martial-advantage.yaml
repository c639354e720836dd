about: More damage once a round, against one who has another enemy beside it.
keys:
  member: {martial_advantage: 0}
marks:
  opening-used: {quiet: true}
riders:
  martial advantage:
    if: martial_advantage > 0 and target.beset and not opening_used
    name: martial advantage
    harm: martial_advantage
    type: same
    then: {to: me, gives: {mark: opening-used, lasts: 1 round}}
