"""The rules of play, written to be read. Standard library only: no I/O, clock or global random."""
