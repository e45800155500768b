"""Drives a gallery from file:// in Chromium and saves screenshots:  browser.py SHELFIE FOLDER"""
import base64
import datetime
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
YEAR = datetime.date.today().year
PAGES = ["index.html", "years/2023.html", "years.html", "series.html", "series/sherlock_holmes.html", "tags/filler.html",
         "tags/filler.page-2.html", "tags.html"]
FILLERS = 5000


def make_site(binary, folder):
    """The samples, and enough other books for several pages and several files of the search index."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    rows = [f"Volume {number:04},Writer {number},filler,to-read,," for number in range(FILLERS)]
    rows.append(f"Zoë's <b>Last</b> Word,Ann Lee,,read,{YEAR}-01-01,A quiet book that stays with you. <spoiler>TWIST</spoiler>")
    (folder / "more.csv").write_text("title,author,tags,status,date read,review\n" + "\n".join(rows) + "\n")
    (folder / "intro.txt").write_text("I read old books, mostly at night, and write a line or two about each.")
    for command in [["import", *sorted(SAMPLES.glob("books/*")), "--covers", SAMPLES / "covers"], ["dedupe"], ["genres"],
                    ["import", folder / "more.csv"],
                    ["export", "--format", "html", "--out", folder / "site", "--intro", folder / "intro.txt",
                     "--title", "Night reading", "--base-url", "https://me.example"]]:
        subprocess.run([binary, *command, "--quiet", "--offline", "--catalog", folder / "catalog.db"], check=True)
    return (folder / "site").resolve()


def open_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-background-networking",
                 "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE", "performance": "INFO"})
    os.environ["no_proxy"] = "localhost,127.0.0.1"
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def titles(browser):
    return browser.execute_script("return [...document.querySelectorAll('#books .title')].map(title => title.textContent)")


def wait_for_first(browser, title):
    WebDriverWait(browser, 20).until(lambda _: titles(browser)[:1] == [title], f"{title} never came first")


def press(browser, *keys):
    webdriver.ActionChains(browser).send_keys(*keys).perform()


def check_looks(browser, site, folder):
    book = next(f"books/{page.name}" for page in sorted(site.glob("books/*.html")) if "TWIST" in page.read_text())
    for (device, width, height), scheme in itertools.product([("phone", 360, 1500), ("desktop", 1280, 1600)], ["light", "dark"]):
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", dict(width=width, height=height, deviceScaleFactor=1, mobile=False))
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        for page in [*PAGES, book]:
            browser.get((site / page).as_uri())
            assert browser.execute_script("return document.documentElement.scrollWidth") <= width, f"{page} scrolls sideways"
            red = int(browser.execute_script("return getComputedStyle(document.body).backgroundColor").split("(")[1].split(",")[0])
            assert (red < 128) == (scheme == "dark"), f"{page} is not {scheme}"
            assert "TWIST" not in browser.find_element(By.TAG_NAME, "body").text, f"{page} shows a spoiler"
            browser.save_screenshot(str(folder / f"{device}-{scheme}-{page.replace('/', '-')}.png"))


def check_keyboard(browser, site):
    browser.get((site / "index.html").as_uri())
    press(browser, Keys.TAB)
    assert browser.switch_to.active_element.text == "Skip to the page"
    press(browser, "/", "zoes last")
    wait_for_first(browser, "Zoë's <b>Last</b> Word")
    press(browser, Keys.ENTER)
    WebDriverWait(browser, 20).until(lambda _: browser.switch_to.active_element.tag_name == "a")
    press(browser, Keys.ENTER)
    WebDriverWait(browser, 20).until(lambda _: "/books/" in browser.current_url)
    browser.find_element(By.TAG_NAME, "summary").send_keys(Keys.ENTER)
    assert "TWIST" in browser.find_element(By.TAG_NAME, "body").text
    browser.back()
    wait_for_first(browser, "Zoë's <b>Last</b> Word")
    press(browser, Keys.ESCAPE)
    WebDriverWait(browser, 20).until(lambda _: len(titles(browser)) == 120)


def check_search_and_sort(browser, site):
    last = f"Volume {FILLERS - 1}"
    browser.get((site / "index.html").as_uri() + "?q=" + last)
    wait_for_first(browser, last)
    browser.get((site / "tags/filler.html").as_uri())
    Select(browser.find_element(By.NAME, "sort")).select_by_value("title")
    browser.find_element(By.NAME, "reverse").send_keys(Keys.ENTER)
    wait_for_first(browser, last)
    browser.find_element(By.CLASS_NAME, "more").send_keys(Keys.ENTER)
    assert len(titles(browser)) == 240


def check_without_scripts(browser, site):
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    browser.get((site / "tags/filler.html").as_uri())
    assert not browser.find_element(By.NAME, "q").is_displayed()
    browser.find_element(By.LINK_TEXT, "Next").send_keys(Keys.ENTER)
    wait_for_first(browser, "Volume 0120")


def check_print(browser, binary, folder):
    """A list of twelve books fills one page, on either size of paper."""
    shelfie = [binary, "--quiet", "--offline", "--catalog", folder / "catalog.db"]
    ids = subprocess.run([*shelfie[:1], *shelfie[2:], "list", "--status", "read", "--limit", "12", "--ids"],
                         check=True, capture_output=True, text=True).stdout.split()
    subprocess.run([*shelfie, "reading-list", "add", *ids, "--list", "Book club"], check=True)
    subprocess.run([*shelfie, "export", "--format", "html", "--list", "Book club", "--by", "list", "--intro",
                    folder / "intro.txt", "--out", folder / "club"], check=True)

    club = (folder / "club").resolve()
    for page in [club / "index.html", *club.glob("lists/*.html")]:
        browser.get(page.as_uri())
        for paper, width, height in [("a4", 8.27, 11.69), ("letter", 8.5, 11)]:
            printed = browser.execute_cdp_cmd("Page.printToPDF", {"paperWidth": width, "paperHeight": height})
            pdf = base64.b64decode(printed["data"])
            (folder / f"{page.stem}.{paper}.pdf").write_bytes(pdf)
            assert len(re.findall(rb"/Type /Page\b", pdf)) == 1, f"{page.name} takes several pages of {paper}"


def main(binary, folder):
    site = make_site(binary, folder)
    large = [path.name for path in site.rglob("*") if path.suffix in (".html", ".js") and path.stat().st_size > 500_000]
    assert not large, f"over 500 KB: {large}"
    with open_browser() as browser:
        check_looks(browser, site, folder)
        check_keyboard(browser, site)
        check_search_and_sort(browser, site)
        check_print(browser, binary, folder)
        check_without_scripts(browser, site)
        events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
        asked = {event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"}
        assert asked and all(url.startswith(("file:", "data:")) for url in asked), asked
        errors = browser.get_log("browser")
        assert not errors, errors
    print(f"The site works. Screenshots: {folder}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
