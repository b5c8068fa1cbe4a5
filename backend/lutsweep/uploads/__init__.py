"""From the files that a user sends to a core."""
