"""The public way to read what a trial stored."""
