"""Scrapers, and the engine and store that they run on."""
