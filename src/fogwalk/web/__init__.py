"""The site: its functions, what each game family adds to them, the server, and the pages in static/."""
