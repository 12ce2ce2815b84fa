"""Makes tests from the teacher's solution, measures their strength, and finds small inputs on which a project fails."""
