"""A subprocess for PDF calls, so that one that hangs or crashes can be stopped.

It also keeps PDFium, which is not thread-safe, away from a worker's threads. It is a plain
`subprocess`, as Dask's workers are daemons and may not use `multiprocessing`.
"""
