"""A seeded simulation of the service on a real database.

python -m tests.simulation --seeds 1000 --steps 1000     # a long run, which may be stopped at any time
python -m tests.simulation --postgres                    # on the server that HOLECARD_TEST_POSTGRES names
python -m tests.simulation --first 17 --seeds 1 --trace  # replay one seed, step by step
"""
