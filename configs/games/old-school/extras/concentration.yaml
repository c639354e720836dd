about: >
  A spell with `concentration` lasts at most so long, and its caster does nothing else meanwhile. It ends if the caster
  is attacked, is hurt or cannot act.
requires: [concentrating]
keys:
  spell: {concentration: 0}
on_cast:
  concentrate:
    if: concentration
    to: me
    gives: {mark: concentrating, lasts: concentration if concentration > 1 else 10000 * ruleset.round}
