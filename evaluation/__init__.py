"""Commands that measure sdgcount against labelled data. Each takes a folder."""
