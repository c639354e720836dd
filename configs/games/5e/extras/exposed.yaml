about: It is in the area of a spell that acts on it as it enters, or on its turn.
marks:
  exposed-to-a-guardian: {quiet: true}
  exposed-to-a-hound: {quiet: true}
  exposed-to-a-sphere: {quiet: true}
  exposed-to-flames: {quiet: true}
  exposed-to-moonlight: {quiet: true}
  exposed-to-wind: {quiet: true}
