"""The parts of cleaning: reading values, finding duplicates, and the account of what changed."""
