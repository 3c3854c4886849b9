"""One folder for each feature: its rules and its SQL, with no Discord types."""
