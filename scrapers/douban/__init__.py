"""Douban Movies (豆瓣电影): the Top 250, the ranking of each genre, film pages and short comments."""
