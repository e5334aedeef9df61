"""The HTTP and WebSocket routes. They read requests and leave every decision to a room."""
