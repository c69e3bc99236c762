"""Times the report of 100,000 points, and its page in headless Chromium.

It needs the chips package, selenium and chromedriver.
"""

import shutil
import tempfile
import time

from selenium import webdriver

import chips

weights = {f"strategies.w.weights.{chip}": range(10) for chip in range(2, 7)}
config = {
    "games": 1000,
    "strategies": [{"name": "w", "weights": {1: 1}}],
    "sweep": {"grid": weights},
}
options = webdriver.ChromeOptions()
options.add_argument("--headless")
options.add_argument("--no-sandbox")
service = webdriver.ChromeService(shutil.which("chromedriver"))

with tempfile.TemporaryDirectory() as folder, webdriver.Chrome(options, service) as browser:
    result = chips.run(config, out=folder, progress=False)
    began = time.perf_counter()
    page = result.report()
    print(f"report: {time.perf_counter() - began:.2f} s, {page.stat().st_size / 1e6:.0f} MB")
    for step, view in ("open", ""), ("sort", "#sort=-mean"), ("choose a row", "#row=99999"):
        began = time.perf_counter()
        browser.get(page.as_uri() + view)
        browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
        print(f"{step}: {time.perf_counter() - began:.2f} s")
