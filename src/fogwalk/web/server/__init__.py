"""`fogwalk serve`: a thin way to reach the site's functions over HTTP."""
