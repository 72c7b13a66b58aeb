"""Douban Movies (豆瓣电影): the Top 250 and the ranking of each genre."""
