"""Reading YAML into values that remember their lines, and reporting what is wrong with them."""
