import { afterAll, beforeAll } from "@jest/globals";
import { execa } from "execa";
import { chromium } from "playwright-core";

/** Gives a function that opens an address in a new tab, which records script errors and the hosts that it calls. */
export function useChromium() {
  let browser;
  beforeAll(async () => {
    const executablePath = process.env.CHROMIUM ?? (await execa("which", ["chromium"])).stdout;
    browser = await chromium.launch({ executablePath });
  });
  afterAll(() => browser?.close());

  return async (url) => {
    const page = await browser.newPage();
    // The test's own limit is the only one.
    page.setDefaultTimeout(0);
    const [errors, hosts] = [[], new Set()];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
    page.on("response", (response) => hosts.add(new URL(response.url()).host));
    await page.goto(url);
    return { page, errors, hosts };
  };
}
