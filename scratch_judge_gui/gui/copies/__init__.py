"""Hand-ins that may have been copied: one quiet line for the class, and the window that shows the evidence."""
