about: How many times damage dice are rolled. An attack roll has its own value of this name, which is 2 on a critical.
terms:
  dice_factor: 1
