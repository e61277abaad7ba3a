"""Taking in a class's work: exports, rosters and each student's files."""
