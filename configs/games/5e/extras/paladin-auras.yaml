about: One zone carries all of a paladin's auras. Whoever is inside has the marks of those that the paladin has.
requires: [aura-of-protection, aura-of-devotion, aura-of-courage]
terms:
  paladin_auras: aura_of_protection or aura_of_devotion or aura_of_courage
triggers:
  auras begin:
    for: paladin_auras
    when: start
    quiet: true
    then: {zone: {mark: near-a-paladin, radius: 10, affects: allies, follows: true, then: &shelter {if: up, gives: [
      {mark: aura-bonus, amount: "max(1, cha_bonus) if aura_of_protection else 0"},
      {mark: aura-against-charms, amount: aura_of_devotion},
      {mark: aura-against-fear, amount: aura_of_courage}]}}}
  auras return: {for: paladin_auras, when: gets up, then: {to: allies, within: 10, then: *shelter}, quiet: true}
marks:
  near-a-paladin:
    quiet: true
    triggers:
      leaves the auras:
        when: ends
        if: not near_a_paladin
        then: {to: me, removes: [aura-bonus, aura-against-charms, aura-against-fear]}
        quiet: true
  aura-bonus: {changes: {save_modifier: 1}, ends_on: giver falls, quiet: true}
  aura-against-charms: {immune: charmed, ends_on: giver falls, quiet: true}
  aura-against-fear: {immune: frightened, ends_on: giver falls, quiet: true}
