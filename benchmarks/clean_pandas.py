"""The script that `clean.py` compares with: what a student would write for this one table."""

import pandas as pd

table = pd.read_csv("raw.csv", encoding="utf-8")
table["total_price_wan"] = table["totalPrice"].str.extract(r"([\d.]+)万", expand=False).astype(float)
table["unit_price_yuan_m2"] = table["unitPrice"].str.extract(r"([\d.]+)元", expand=False).astype(float)
table["area_m2"] = table["houseInfo"].str.extract(r"([\d.]+)平米", expand=False).astype(float)
table["rooms"] = table["houseInfo"].str.extract(r"(\d+)室", expand=False).astype(float)
table["halls"] = table["houseInfo"].str.extract(r"(\d+)厅", expand=False).astype(float)
table["total_floors"] = table["houseInfo"].str.extract(r"(\d+)层", expand=False).astype(float)
table["year_built"] = table["houseInfo"].str.extract(r"(\d{4})年", expand=False).astype(float)
table.to_parquet("pandas.parquet")
