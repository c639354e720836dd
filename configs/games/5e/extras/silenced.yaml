about: It casts no spells, innate or not, and takes no thunder damage.
requires: [sustained]
marks:
  silenced: {harmful: true, forbids: spells, immune: thunder}
wraps:
  can_use: can_use and not (silenced and kind == 'innate' and spell.is_magic and not sustained)
