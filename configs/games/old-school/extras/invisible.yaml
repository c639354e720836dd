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
terms:
  cannot_be_singled_out: spell.is_magic and spell.harmful and not spell.area and target.invisible
wraps:
  can_use: can_use and not cannot_be_singled_out
  # It may vanish after the spell is declared.
  is_resisted: is_resisted or cannot_be_singled_out
