about: At -1 to hit.
marks:
  dazzled: {attack: -1}
