about: >
  Attacks on it are at -4 and no harmful spell can single it out, until it attacks or casts any spell. Its enemies
  still find it.
marks:
  invisible:
    ac: 4
    changes: {concealment: 1}
    ends_on: [attack, harmful spell]
on_cast:
  revealed: {if: "invisible and kind in ('spell', 'scroll', 'innate')", to: me, removes: invisible}
wraps:
  can_use: can_use and not (spell.is_magic and spell.harmful and not spell.area and target.invisible)
