about: >
  Cannot move, attack or cast, and is off guard at -4 AC, until its holder cannot act. Spells with no gestures are not
  told apart. Being grappled as well adds nothing.
requires: [grappled]
marks:
  pinned: {forbids: [move, attack, cast, use, draw], ac: -4, changes: {off_guard: 1}, ends_on: giver cannot act}
wraps:
  grapple_penalty: 0 if pinned else grapple_penalty
