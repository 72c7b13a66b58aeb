"""Chinese numbers, units, dates and housing terms. Each pattern stands here once."""
