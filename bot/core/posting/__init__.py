"""Opening and closing days, and their recaps."""
