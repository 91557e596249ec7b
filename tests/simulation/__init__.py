"""A seeded simulation of the service on a real database.

python -m tests.simulation --seeds 1000 --steps 1000     # a long run
python -m tests.simulation --first 17 --seeds 1 --trace  # replay one seed, step by step
"""
