about: It cannot be frightened, and has this many temporary hit points as each of its turns starts.
requires: [temporary-hp, frightened, terrified]
marks:
  emboldened:
    told_as: is under heroism
    harmful: false
    immune: frightened
    triggers:
      courage: {when: start, then: {removes: [frightened, terrified]}, quiet: true}
      heroism: {when: begins a turn, then: {gain: {temporary_hp: "max(0, amount - temporary_hp)"}}, quiet: true}
      heroism ends: {when: ends, if: temporary_hp <= amount, then: {spend: {temporary_hp: amount}}, quiet: true}
