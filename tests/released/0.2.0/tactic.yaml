about: Braces while the enemy closes in.
extends: default
lines:
  - {do: brace, if: not shielded and not threatened and not has_missiles and not has_spells}
