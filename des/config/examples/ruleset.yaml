# House rules on top of a bundled ruleset. Write only what differs.
# `tickfight new action-times` copies the whole of that ruleset, to read or to edit.
name: my-ruleset
about: Action Times with quicker aiming, a snap shot, and ties that go to the nimble.
extends: action-times

# Change any option, term or phase. `tickfight timing` shows the path of each number.
rules:
  interruption: always
  longbow: {aim: 5}

# Add an action. An order gives it as {do: snapshot}.
actions:
  snapshot:
    like: longbow                 # a copy, but for what follows
    order: snapshot
    to_hit: -4
    phases: {aim: 0}

# Settle what happens on the same tick. What is still tied is simultaneous.
ties:
  order:
    - high: dex
