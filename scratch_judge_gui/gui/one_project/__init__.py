"""The page on which one project is judged."""
