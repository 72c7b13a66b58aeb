"""Selenium as textbooks write it: one window, an explicit wait, and a parser for the page's source."""

import os

import job
from parsel import Selector
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import presence_of_element_located
from selenium.webdriver.support.wait import WebDriverWait

options = webdriver.ChromeOptions()
options.binary_location = job.options.browser
is_root = hasattr(os, "geteuid") and os.geteuid() == 0
for flag in ["--headless", "--disable-dev-shm-usage", *job.FLAGS, *["--no-sandbox"] * is_root]:
    options.add_argument(flag)

# Naming the driver keeps Selenium Manager, with its downloads and statistics, from starting.
with webdriver.Chrome(options, webdriver.ChromeService(job.options.chromedriver)) as driver:
    wait = WebDriverWait(driver, 30, poll_frequency=0.02)  # the default would sleep for half a second a page
    for url in job.urls:
        driver.get(url)
        wait.until(presence_of_element_located((By.CSS_SELECTOR, job.ITEM)))
        job.save(Selector(driver.page_source))
job.finish()
