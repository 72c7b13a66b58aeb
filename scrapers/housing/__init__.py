"""Homes on Lianjia (链家) and Beike (贝壳)."""
