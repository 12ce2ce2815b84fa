"""One point's result in full, as both pages, the editors and the debugger show it."""
