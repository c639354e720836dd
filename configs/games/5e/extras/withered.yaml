about: >
  It regains no hit points. A trait that leaves it 1 hit point in place of 0 is played as healing, so the bar is lifted
  for as long as that takes.
terms:
  is_about_to_fall: up and hp <= 0 and not block.rises
marks:
  withered:
    told_as: is unable to regain hit points
    harmful: true
    triggers:
      withering:
        when: [start, damaged, healed, falls, ends]
        quiet: true
        then: {to: me, if: withered and not is_about_to_fall, gives: healing-barred, else: {removes: healing-barred}}
  healing-barred: {immune: healing, stacks: replace, quiet: true}
