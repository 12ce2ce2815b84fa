"""All that needs pygame. Surfaces have 32 bits for each pixel, and none needs a display."""
