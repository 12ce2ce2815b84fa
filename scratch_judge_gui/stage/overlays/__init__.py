"""What Scratch draws over the sprites. `scale` is pixels for each step of the stage."""
