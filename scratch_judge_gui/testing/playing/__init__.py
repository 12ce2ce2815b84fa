"""Playing a game that a pupil made their own way: how it starts and is steered, who plays each role, and trials."""
