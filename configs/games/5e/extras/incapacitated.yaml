about: It takes no actions or reactions. The book lets it move, but here it stays where it is.
marks:
  incapacitated: {harmful: true, forbids: everything}
