about: It cannot cast spells, as each is taken to be spoken. Sound does it no harm.
marks:
  silenced: {forbids: spells, immune: thunder}
wraps:
  is_deaf: is_deaf or silenced
