about: Its speed is at least 60 ft.
marks:
  flying: {changes: {speed: "max(0, 60 - speed)"}}
