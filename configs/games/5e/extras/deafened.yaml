about: It cannot hear, which matters only to a spell that has to be heard.
marks:
  deafened: {harmful: true}
