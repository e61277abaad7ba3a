"""The built-in tracks. Each folder is data and one file of checks, as a teacher's own track is."""
