"""Homes on Lianjia (链家) and Beike (贝壳), and the official 70-city price index."""
