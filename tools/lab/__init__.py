"""Runs the cases in lab/: builds each, diagnoses it, applies the first fix and builds again."""
