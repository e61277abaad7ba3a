"""What grading writes: pages, tables, and files for the course site."""
