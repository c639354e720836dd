about: A weapon that may use Dex in place of Str, in a game that allows it.
keys:
  weapon: {finesse: false}
