"""The canvas that pictures share, and the route map."""
