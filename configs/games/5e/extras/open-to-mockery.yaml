about: >
  A bard with a die of this many faces is ready to spoil its attack. Only the two parties to a roll get offers, so the
  victim decides for the bard, who then pays.
requires: [cutting-words]
marks:
  open-to-mockery: {stacks: replace, ends_on: giver cannot act, quiet: true}
offers:
  the bard's cutting words:
    told_as: is helped by a bard's Cutting Words
    during: any attack
    if: target.open_to_mockery and not cutting_words and sure_miss < roll < sure_hit and roll + bonus >= ac
    usually: roll + bonus - ac < target.open_to_mockery // 2
    adds:
      bonus: -(1d6 if target.open_to_mockery <= 6 else 1d8 if target.open_to_mockery <= 8 else 1d10)
      roll: 0
    then:
      - {to: target, removes: open-to-mockery}
      - to: side
        budget: 1
        price: 1 if target.cutting_words and target.reactions and target.inspirations else 2
        spend: {reactions: 1, inspirations: 1}
