about: Lets go of whomever it holds. Every hold ends when its holder cannot act, so for an instant it cannot.
marks:
  loosening:
    forbids: everything
    quiet: true
    triggers:
      loosened: {when: start, then: {removes: loosening}, quiet: true}
rolls:
  let-go:
    then: {to: others, within: 30, if: target.cannot_move, then: {to: me, gives: loosening}}
