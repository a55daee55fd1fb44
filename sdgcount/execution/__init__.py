"""Where Dask runs a stage's graphs: on local processes, or on a distributed scheduler."""
