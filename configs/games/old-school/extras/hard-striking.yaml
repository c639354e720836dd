about: Its weapon does 1d6 more, and counts as magic. This does not add to a blessing's damage.
marks:
  hard-striking: {told_as: has a weapon of striking}
riders:
  striking:
    if: hard_striking and weapon.does_harm
    name: striking
    harm: 1d6 - (blessed > 0)
    type: same
    counts_as: magic
wraps:
  weapon_is_enchanted: weapon_is_enchanted or hard_striking > 0
