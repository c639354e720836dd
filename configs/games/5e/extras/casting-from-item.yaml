about: It has begun a spell from a wand, a staff or a scroll. The amount is the spell's level + 1.
marks:
  casting-from-item: {stacks: replace, ends_on: action, quiet: true}
before_cast:
  from a scroll: {if: kind == 'scroll', to: me, gives: {mark: casting-from-item, amount: spell_level + 1}}
