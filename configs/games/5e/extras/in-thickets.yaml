about: A quarter of its speed, unless it flies.
marks:
  in-thickets: {changes: {speed: 0 if block.fly else -speed * 3 / 4}}
