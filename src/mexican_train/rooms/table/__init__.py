"""A table: an online match. Commands are pure functions from one `Table` to the next, run by a room."""
