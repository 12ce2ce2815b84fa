"""Looking through a class's projects: the gallery, and the screen on which each is played and marked by eye."""
