about: A weapon whose user acts last in the round. By default, two-handed melee weapons and crossbows are slow.
keys:
  weapon:
    slow_weapon: kind in ('two-handed', 'pole-arm', 'light-crossbow', 'heavy-crossbow')
