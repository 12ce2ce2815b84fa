"""The editors in which a teacher makes a problem or a game's tests."""
