about: >
  A spell with `concentration: 10 rounds` lasts at most so long. It ends sooner if its caster cannot act, casts another
  such spell, begins a long casting, or is damaged and fails a Con save against 10 or half the damage.
keys:
  spell: {concentration: 0}
before_cast:
  long casting: {if: has_casting_time and casting_time > ruleset.round, to: me, removes: concentrating}
  second spell: {if: concentration and sustaining, to: me, gives: changing-concentration}
on_cast:
  concentrate:
    if: concentration
    to: me
    gives: {mark: concentrating, lasts: concentration if concentration > 1 else 10000 * ruleset.round}
marks:
  # The earlier spell is lost even if the new one is countered or broken off.
  changing-concentration:
    ends_on: action
    quiet: true
    triggers:
      both spells lost: {when: interrupted, then: &loses-it {to: me, removes: concentrating}, quiet: true}
      countered at once: {when: start, if: not casting, then: *loses-it, quiet: true}
  concentrating:
    stacks: exclusive
    ends_on: giver cannot act
    quiet: true
    triggers:
      spell-over: {when: ends, then: end_spell, quiet: true}
      concentration:
        when: damaged
        if: sustaining and not cannot_act
        then:
          to: allies              # within 0 ft there is only the caster, who is then the `target` that saves
          within: 0
          roll: save
          save: con
          with: {dc: "max(10, damage // 2)"}
          else: {tell: loses concentration, removes: concentrating}
