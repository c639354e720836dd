about: It is invisible, and stays so as it fights.
requires: [common-terms]
keys:
  member: {unseen: false}
wraps:
  advantage: advantage + (unseen and not revealed)
  grants_disadvantage: grants_disadvantage + (unseen and not revealed)
  concealment: concealment + (unseen and not revealed)
  invisible_share: invisible_share + (unseen and not revealed)
