"""A practice stand-in for Eastmoney's commentary columns."""

from shisui.practice.stock.site import routes

__all__ = ["routes"]
