about: Its melee hits destroy undead of up to this many Hit Dice, who fail a Will save against 15 + its casting bonus.
marks:
  disrupting: {}
riders:
  disruption:
    if: melee and target.type_undead and target.hit_dice_count <= disrupting
    then: {roll: save, save: will, with: {dc: 15 + casting_bonus}, else: kill}
