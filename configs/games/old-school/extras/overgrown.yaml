about: Its attacks do double damage. This does not add to a blessing's damage.
marks:
  overgrown: {told_as: is doubled in size}
wraps:
  weapon_harm: (weapon_harm - (blessed if overgrown else 0)) * (2 if overgrown else 1)
