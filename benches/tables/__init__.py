"""The tables that peers.py prints, with a module for each family of solvers."""
