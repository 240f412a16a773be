"""Makes one fact of the columns that each hold a part of it: an address, a week's hours, a position."""
