about: A penalty of this many points to Int, Wis and Cha.
marks:
  addled: {told_as: "has -{amount} Int, Wis and Cha"}
wraps:
  int_shift: int_shift - min(addled, int - 1) // 2
  wis_shift: wis_shift - min(addled, wis - 1) // 2
  cha_shift: cha_shift - min(addled, cha - 1) // 2
