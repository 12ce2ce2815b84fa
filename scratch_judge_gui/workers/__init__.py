"""Worker processes, for the judge and the debugger alike."""
