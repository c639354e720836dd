about: It casts no spells, innate or not, and takes no thunder damage.
requires: [casting-barred, sustained]
marks:
  silenced: {harmful: true, forbids: spells, immune: thunder, changes: {casting_barred: 1}}
wraps:
  can_use: can_use and not (silenced and kind == 'innate' and spell.is_magic and not sustained)
