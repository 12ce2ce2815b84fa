"""The native tier: a script that computes for long is compiled to WebAssembly, and goes on there in mid-run.

tier.py        when a script moves in, and when out
stay.py        the script's turns while it is in
activations.py reads where a script stands off its Python frames, and makes frames from that
contents.py    copies the run's data and the script's calls in and out, through storage.py
scripts.py     writes a script's WebAssembly, with statements.py and expressions.py
runtime/       what that code calls, in a subset of Python that translate.py turns into WebAssembly
sandbox.py     wasmtime

Only tier.py and activations.py are imported before a run needs the rest.
"""
