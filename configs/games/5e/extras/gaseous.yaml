about: >
  It flies at 10 ft, cannot attack or cast, takes half damage from plain weapons, and has advantage on Str, Dex and Con
  saves. It ends at 0 hit points.
requires: [common-terms]
marks:
  gaseous:
    told_as: is in gaseous form
    harmful: false
    forbids: [attack, cast, use]
    resist: {weapons: half unless magic}
    changes: {speed: 10 - speed, str_save_advantage: 1, dex_save_advantage: 1, con_save_advantage: 1, loses_grip: 1}
    triggers:
      solid again: {when: falls, then: {removes: gaseous}, quiet: true}
  touched-by-mist: {quiet: true}
wraps:
  airborne: airborne or gaseous
