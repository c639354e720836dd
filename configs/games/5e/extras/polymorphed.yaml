about: It is a frog, with AC 11, a speed of 20 ft and no attack. Damage ends this, and the frog takes 1 point of it.
requires: [temporary-hp]
order: 2
terms:
  beast_ac: 0
marks:
  polymorphed:
    harmful: true
    forbids: [attack, cast, use]
    changes: {speed: 20 - speed, beast_ac: 11}
    ends_on: damage
    triggers:
      frog: {when: start, then: {gain: {temporary_hp: 1}}, quiet: true}
      unharmed: {when: ends, if: temporary_hp == 1, then: {spend: {temporary_hp: 1}}, quiet: true}
wraps:
  usual_ac: beast_ac if beast_ac else usual_ac
