about: >
  It cannot act or move, and fails Str and Dex saves. Its attackers have advantage, and hits within 5 ft are
  criticals.
marks:
  paralyzed: {helpless: true}
