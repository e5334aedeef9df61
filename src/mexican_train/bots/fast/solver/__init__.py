"""`bots.solver` again, for Numba, with the planner's budget and in a fixed amount of memory.

Each module follows the one of the same name there, which explains the method. It takes the same steps in
the same order, because equally good trains are common and the planner must pick the same one in both.
"""
