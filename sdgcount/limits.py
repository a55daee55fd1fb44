"""Bounds on input, set well above real reports. docs/files.md lists them."""

PDF_BYTES = 500 << 20
TEXT_BYTES = 8 << 30
PAGES = 10_000
PAGE_SECONDS = 60.0
PAGE_MEMORY = 4 << 30
FILE_SECONDS = 2 * 3600
