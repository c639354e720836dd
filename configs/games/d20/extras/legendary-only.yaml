about: A weapon or a power that is used only as a legendary action.
keys:
  weapon: {legendary_only: false}
  spell: {legendary_only: false}
wraps:
  can_use: can_use and not legendary_only
