"""The pages: HTML drawn from a seat's scene, and the socket that keeps it fresh."""
