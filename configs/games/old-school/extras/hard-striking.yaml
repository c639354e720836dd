about: Its weapon does 1d6 more, and counts as magic. This does not add to a blessing's damage.
marks:
  hard-striking: {}
riders:
  striking:
    if: hard_striking and weapon.does_harm
    name: striking
    # A blow that did nothing as a plain weapon is dealt again as a magic one.
    harm: 1d6 - (blessed > 0) + (0 if dealt else weapon_harm)
    type: same
    counts_as: magic
