about: It casts no spells, cannot hear, and takes no thunder damage.
marks:
  silenced: {immune: thunder}
wraps:
  can_use: can_use and not (silenced and spell.is_magic and kind in ('spell', 'innate'))
