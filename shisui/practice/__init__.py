"""Loopback stand-ins for the real sites, with invented data. Each package here is one site."""
