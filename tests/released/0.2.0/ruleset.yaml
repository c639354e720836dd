name: fen-rules
about: House rules over action-times, with a pool, an offer, a roll, a trigger and a mark of their own.
extends: action-times
pools:
  stamina: {most: 2, refill: 1, every: 2 rounds}
marks:
  chilled: {changes: {str: -2}, stacks: add, most: 2, every: 1 round, then: {harm: amount, type: cold}, ends_on: healing}
rolls:
  shiver:
    by: target
    let: {roll: 2d6}
    succeeds: roll >= 8
    tells: [roll]
    else: {gives: {mark: chilled, lasts: 2 rounds}}
offers:
  sidestep:
    during: attack
    if: roll + bonus >= ac
    usually: roll + bonus < ac + 2
    costs: {stamina: 1}
    adds: {ac: 2}
triggers:
  stagger: {when: damaged, if: up and damage >= 10, then: {delay: 0.5s}}
actions:
  brace: {gives: {mark: shielded, amount: 2, lasts: 2 rounds}, phases: {brace: 5}}
