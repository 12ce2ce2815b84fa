"""Who plays each role in each pupil's game, and the teacher's corrections of that."""
