about: It has a die of this many faces, to add to one attack roll or save that has fallen short.
marks:
  inspiration-die: {told_as: "has a d{amount} of Bardic Inspiration", harmful: false, stacks: replace}
offers:
  inspiration to hit:
    during: any attack
    by: me
    if: inspiration_die and sure_miss < roll < sure_hit and roll + bonus < ac
    usually: ac - roll - bonus <= inspiration_die // 2 + 1
    adds: {bonus: &die "1d6 if inspiration_die <= 6 else 1d8 if inspiration_die <= 8 else 1d10", roll: 0}
    then: {removes: inspiration-die}
  inspiration to save:
    during: save
    if: inspiration_die and total < dc
    usually: dc - total <= inspiration_die // 2 + 1
    adds: {total: *die}
    then: {removes: inspiration-die}
