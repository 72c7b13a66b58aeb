"""Fetch a driver with webdriver-manager and print its path. Run as: download_driver.py DRIVER_NAME BROWSER_VERSION"""

import sys

from webdriver_manager.chrome import ChromeDriverManager
from webdriver_manager.core.driver_cache import DriverCacheManager
from webdriver_manager.core.os_manager import OperationSystemManager
from webdriver_manager.microsoft import EdgeChromiumDriverManager


def download(driver_name: str, browser_version: str) -> str:
    system = OperationSystemManager()
    # Left alone, webdriver-manager asks the system's default browser, which may not be the one being driven.
    system.get_browser_version_from_os = lambda browser_type=None: browser_version or None
    manager = EdgeChromiumDriverManager if driver_name == "msedgedriver" else ChromeDriverManager
    cache = DriverCacheManager(os_system_manager=system)
    return str(manager(os_system_manager=system, cache_manager=cache).install())


if __name__ == "__main__":
    print(download(*sys.argv[1:]))
