"""Reading and saving the text files that teachers write: test files, problem.toml and behaviour.toml."""
