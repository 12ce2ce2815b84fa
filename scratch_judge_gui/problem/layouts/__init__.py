"""Finds a problem's points, however its files are named and packed."""
