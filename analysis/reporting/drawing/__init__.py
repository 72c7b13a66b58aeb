"""How each shape of plotted numbers is drawn on matplotlib axes."""
