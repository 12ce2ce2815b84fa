"""What the two editors share: undo, saving, the window's frame and the fields of their forms."""
