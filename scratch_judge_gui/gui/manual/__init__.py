"""The manual, shown with no browser and no network."""
