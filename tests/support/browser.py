"""The demo in the system's Chromium, used as a person would."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PATIENCE_MS = 30_000


class Visitor:
    def __init__(self, page):
        self.page = page
        self.chat = page.get_by_role("log")

    async def slash(self, command, **options):
        page = self.page
        await page.locator("#channel-composer-input").click()
        await page.keyboard.type(f"/{command}")
        await page.get_by_role("option").filter(has_text=f"/{command}").first.click()
        for name, value in options.items():
            box = page.locator("#channel-composer").locator(
                f'[aria-label="{name}"], [aria-label="{name}, required"]'
            )
            await self.settle()
            # A required option is there already; another has to be picked first.
            if not await box.count():
                offered = page.get_by_role("option", name=re.compile(f"^{name} "))
                if not await offered.count():
                    await page.get_by_role("button", name=re.compile(r"^\+\d")).click()
                await offered.click()
            await box.click()
            await page.keyboard.type(str(value))
            await self.settle()
            choice = page.get_by_role("listbox").get_by_role("option", name=str(value))
            await (choice.first.click() if await choice.count() else page.keyboard.press("Tab"))
        await page.get_by_role("button", name="Send", exact=True).click()
        await self.settle()

    async def click(self, label):
        await self.chat.get_by_role("button", name=re.compile(f"^{re.escape(label)}")).last.click()
        await self.settle()

    async def sees(self, text):
        await expect(self.chat).to_contain_text(text, timeout=PATIENCE_MS)

    async def settle(self):
        await self.page.wait_for_timeout(400)
        await self.page.wait_for_function("() => window.simcordPreview.ready")


@asynccontextmanager
async def visit(url, width=390, height=900, scale=1):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE_MS)
        await page.goto(url)
        visitor = Visitor(page)
        await visitor.settle()
        yield visitor
        await browser.close()
