about: Its attacks do double damage.
marks:
  enlarged: {}
wraps:
  weapon_harm: weapon_harm * (2 if enlarged else 1)
