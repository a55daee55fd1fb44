"""The `extract` stage: from the pages file and the reports to `out/text`."""
