about: Its attacks do double damage.
marks:
  overgrown: {}
wraps:
  weapon_harm: weapon_harm * (2 if overgrown else 1)
