"""The `count` stage: from `out/text` to the count files, by a Dask bag of blocks of lines."""
