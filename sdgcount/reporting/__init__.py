"""The `report` and `show` stages: pandas tables, and their HTML and workbook forms."""
