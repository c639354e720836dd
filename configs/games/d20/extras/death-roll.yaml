about: Each round that it holds on, it does this damage and leaves its victim prone.
needs: [grab, escape]
keys:
  member: {death_roll: 0}
