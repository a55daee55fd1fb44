"""What users supply and pick: the pages file, its sources, term files, selection, options."""
