about: Its melee hits destroy undead of up to this many Hit Dice, who fail a Will save against `disrupting-dc`.
marks:
  disrupting: {told_as: has a disrupting weapon}
  disrupting-dc: {quiet: true}
riders:
  disruption:
    if: melee and target.type_undead and target.hit_dice_count <= disrupting
    then: {roll: save, save: will, with: {dc: disrupting_dc}, else: kill}
