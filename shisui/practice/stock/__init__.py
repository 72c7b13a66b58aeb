"""A practice stand-in for Eastmoney's commentary columns, stock scores and forum."""

from shisui.practice.stock.site import routes

__all__ = ["routes"]
