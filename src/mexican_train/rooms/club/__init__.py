"""A club night: score pads with a seating plan, and one ranking that is derived from them."""
