"""`python -m holecard`, for a hosting panel that starts only a file."""

import runpy

if __name__ == "__main__":
    runpy.run_module("holecard", run_name="__main__")
