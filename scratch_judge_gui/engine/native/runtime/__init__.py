"""What compiled scripts call. Python never runs these functions: translate.py turns them into WebAssembly.

They are written in a subset of Python, with machine types.

- `int` and `bool` have 32 bits and `Long` 64. They wrap round, `//` and `%` cut towards zero, and `>>` is unsigned.
- A class of `Pointer` is an address, and its annotations lay out the fields there.
- A local takes the type of its first value. A literal takes the type of what it meets.
- There are `if`, `while`, `for` over a `range`, and calls of one another. There are no objects and no exceptions.

A block names its function here with `native=`. That must give just what the block's Python function gives, and asks
that function itself, by `in_python`, in the cases that are rare and hard.
"""
