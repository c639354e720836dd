about: +20 to hit and no miss chance, for one attack.
order: 1
marks:
  sure-striking: {told_as: is under true strike, attack: 20, ends_on: attack}
wraps:
  spent_on_the_hit: spent_on_the_hit + 20 * sure_striking
  miss_chance: 0 if sure_striking else miss_chance
