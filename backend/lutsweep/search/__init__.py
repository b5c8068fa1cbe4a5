"""What a search tries next, as pure functions of what it has measured so far."""
