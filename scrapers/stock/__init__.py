"""Eastmoney (东方财富网): daily stock commentary, scores and forum posts."""
