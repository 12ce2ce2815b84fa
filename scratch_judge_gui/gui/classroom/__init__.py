"""Marking a class in the window. The page and the class file are loaded only when `opener` first needs them."""
