"""The home of the moderators' panel."""
