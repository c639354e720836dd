about: >
  A spell with `concentration` lasts at most so long, and its caster does nothing else meanwhile. It ends if the caster
  is attacked, is hurt or cannot act.
keys:
  spell: {concentration: 0}
on_cast:
  concentrate:
    if: concentration
    to: me
    gives: {mark: concentrating, lasts: concentration if concentration > 1 else 10000 * ruleset.round}
marks:
  concentrating:
    stacks: exclusive
    forbids: [attack, cast, use, move]
    ends_on: giver cannot act
    triggers:
      spell-over: {when: ends, then: end_spell, quiet: true}
      distracted: {when: [attacked, damaged], once: true, then: {removes: concentrating}, quiet: true}
      nothing-left: {every: 1 round, if: not sustaining, then: {removes: concentrating}, quiet: true}
