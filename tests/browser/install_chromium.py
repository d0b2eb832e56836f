"""Make sure that the browser tests have a Chromium."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import sync_playwright

from tests.browser.servers import find_chromium


def have_chromium():
    with sync_playwright() as playwright:
        return find_chromium(playwright) is not None


def main():
    if have_chromium():
        return
    print("Installing Chromium for the browser tests.", flush=True)
    if shutil.which("apt-get") and os.geteuid() == 0:
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.call(["apt-get", "update", "-qq"], env=quiet)
        packages = ["chromium", "fonts-dejavu-core"]
        subprocess.call(
            ["apt-get", "install", "-yqq", *packages], env=quiet, stdout=subprocess.DEVNULL
        )
    if not have_chromium():
        subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__":
    main()
