about: Is inside a web, whether or not it has broken free.
marks:
  enmeshed: {quiet: true}
