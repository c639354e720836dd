about: >
  Its speed is 0 until it escapes or its holder cannot act. It is not dragged, and being pushed away does not free it.
requires: [common-terms]
marks:
  grappled: {harmful: true, forbids: move, changes: {immobile: 1}, ends_on: giver cannot act}
