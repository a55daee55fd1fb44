"""Where work runs: on local processes or a Dask cluster, through one bounded stream."""
