"""A class's hand-ins, its marks in SQLite, and what is handed back."""
