about: Driven off. It runs and harms nobody, though it knows no fear.
marks:
  turned: {flees: true, forbids: [attack, cast, use]}
