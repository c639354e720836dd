about: An option. A melee hit kills one who is helpless, unless it makes a Fortitude save against 10 + the damage.
options:
  finishing_blows: [false, true]
riders:
  finishing blow:
    if: finishing_blows and melee and target.helpless and target.hp > 0 and dealt and not target.immune_to_criticals
    then: {roll: save, with: {dc: 10 + dealt, bonus: target.fort_save}, else: kill}
