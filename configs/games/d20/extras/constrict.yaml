about: Damage as it grabs, and each round that it holds on.
needs: [grab, escape]
keys:
  member: {constrict: 0}
