about: It neither moves nor acts, though it is not incapacitated. It makes no opportunity attacks meanwhile.
requires: [common-terms]
marks:
  halted: {told_as: is unable to move or act,
           harmful: true, forbids: [attack, cast, use, move], changes: {actions_lost: 1, immobile: 1}}
