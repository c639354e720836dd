about: Advantage, and disadvantage for its attackers. It draws no opportunity attacks. Its enemies know where it is.
requires: [common-terms]
terms:
  is_invisible: invisible and not revealed
marks:
  invisible: {harmful: false}
wraps:
  advantage: advantage + is_invisible
  grants_disadvantage: grants_disadvantage + is_invisible
  concealment: concealment + is_invisible
  invisible_share: invisible_share + is_invisible
