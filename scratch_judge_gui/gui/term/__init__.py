"""A class over a term: downloads that are shown first, due dates, changes of score, and a watched folder."""
