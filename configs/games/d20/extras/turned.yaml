about: Driven off. It runs, though it knows no fear.
marks:
  turned: {flees: true, forbids: attack}
