"""Pages that a person, or `--save-pages`, saved to files."""
