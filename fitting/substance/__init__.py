"""Fit the weights of the sentence judge, and fingerprint the wording of the goals."""
