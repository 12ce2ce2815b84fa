"""The parts of which every page is made. They know nothing of projects or marks."""
