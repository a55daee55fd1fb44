"""From a PDF page to what a reader sees. The only code that knows a PDF library."""
