about: It cannot cast spells, as each is taken to be spoken. Sound does it no harm.
marks:
  silenced: {immune: thunder}
wraps:
  can_use: can_use and not (kind in ('spell', 'scroll') and silenced)
