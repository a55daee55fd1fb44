"""The source of the fictional reports in `reports/`."""
