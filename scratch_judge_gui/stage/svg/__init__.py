"""An SVG costume, read as Scratch reads it."""
