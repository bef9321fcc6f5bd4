"""The engine against its peers. `python -m benchmarks.engine --help` lists the parts."""
