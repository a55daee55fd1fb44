"""Defaults that the commands and the Python API share."""

PAGES = "pages.csv"
REPORTS = "reports"
OUT = "out"
TERMS = "sdg"
MIN_SHARE = 0.02
"""Of a report's passages that must address a goal for the report to address it.

In financial notes, few goals reach it.
"""
