about: It ranks the phantasmal killers on one victim, by slot and then the latest first. Only the highest strikes.
marks:
  phantom-rank: {harmful: true, quiet: true}
