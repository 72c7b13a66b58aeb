"""Cleaning, charts and reports."""
