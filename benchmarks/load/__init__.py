"""What the server's benchmarks share: a light socket client, and the servers that it loads."""
