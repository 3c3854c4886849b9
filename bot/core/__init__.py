"""What every feature stands on. It names none of them."""
