about: Damage each round that it holds on.
needs: [grab, escape]
keys:
  member: {blood_drain: 0}
