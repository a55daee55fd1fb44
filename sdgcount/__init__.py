"""Count what company reports say about the UN Sustainable Development Goals."""
