"""What every family's audit gives, and how it is shown."""
