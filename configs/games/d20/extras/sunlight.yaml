about: An option. The fight is in bright daylight, which some creatures cannot bear.
options:
  sunlight: [false, true]
