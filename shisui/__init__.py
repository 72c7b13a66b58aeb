"""Shisui turns script-heavy web pages into clean tables and chart reports."""
