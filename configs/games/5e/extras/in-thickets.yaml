about: Each step costs four times as much, unless it flies. On a timeline, it has a quarter of its speed.
requires: [common-terms]
marks:
  in-thickets: {changes: {thick_ground: 1, speed: 0 if turn_length or block.fly else -speed * 3 / 4}}
