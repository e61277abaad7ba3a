"""Reading and writing files: text, spreadsheets, world headers and records."""
