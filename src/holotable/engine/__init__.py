"""What all games share: pieces, actions, the log, sheets and content. Nothing here does I/O."""
