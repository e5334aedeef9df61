"""What people do together: tables, score pads and seasons.

Rooms are handed their store, clock, entropy and bot runner, and open no socket, thread or process. So the
server and the pocket edition run the same code.
"""
