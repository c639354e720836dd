about: Once a round, it catches a rock that would hit it, on a Reflex save against this DC.
keys:
  member: {rock_catching: 0}
pools:
  catches: {most: 1, refill: 1}
offers:
  catch:
    for: rock_catching
    during: any attack
    if: missile and type in ('rock', 'boulder') and sure_miss < roll < sure_hit and roll + bonus >= ac
    costs: {catches: 1}
    adds: {ac: roll + bonus + 1 - ac if save_roll + ref_save >= rock_catching else 0, roll: 0}
