"""The first screen, and the parts that it is made of."""
