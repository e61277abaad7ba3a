"""`fogwalk site`: the pages as plain files, with fogwalk's own Python running in the visitor's browser."""
