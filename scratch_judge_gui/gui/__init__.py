"""The window: it shows and asks, and leaves all marking to `judging`."""
