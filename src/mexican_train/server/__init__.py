"""The table server: shared games, score pads and the browser client."""
