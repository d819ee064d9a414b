"""The server: its HTTP and WebSocket API, and its pages."""
