// Prints the editor's frame rates as a Markdown table: node editor/bench.js [METAPIXEL_FILE]
// LIFECAST names the binary and CHROMIUM the browser, as in the browser tests.
import { execSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { chromium } from "@playwright/test";
import { EditorPage } from "./tests/editor-page.js";
import config, { chromium as launchOptions } from "./tests/playwright.config.js";
import { startServer } from "./tests/server.js";

const SECONDS = 5;
const metapixels =
  process.argv[2] ?? execSync("dpkg -L golly | grep metapixel-galaxy.mc.gz").toString().trim();

/** Runs in the page. A frame counts only if it shows cells that are new from the server. */
async function measure({ seconds, motion }) {
  const { putImageData } = CanvasRenderingContext2D.prototype;
  const times = [performance.now()];
  CanvasRenderingContext2D.prototype.putImageData = function (...parameters) {
    times.push(performance.now());
    putImageData.apply(this, parameters);
  };
  const board = document.querySelector("#board");
  const middle = { clientX: innerWidth / 2, clientY: innerHeight / 2, cancelable: true };
  for (let tick = 0; performance.now() - times[0] < 1000 * seconds; tick++) {
    if (motion === "pan") dispatchEvent(new KeyboardEvent("keydown", { key: "dsaw"[(tick >> 2) % 4] }));
    if (motion === "zoom")
      board.dispatchEvent(new WheelEvent("wheel", { ...middle, deltaY: tick % 120 < 60 ? -40 : 40 }));
    await new Promise(requestAnimationFrame);
  }
  CanvasRenderingContext2D.prototype.putImageData = putImageData;
  const gaps = times
    .slice(1)
    .map((time, index) => time - times[index])
    .sort((a, b) => a - b);
  return {
    rate: (1000 * gaps.length) / (performance.now() - times[0]),
    slow: gaps[Math.floor(0.95 * gaps.length)] ?? NaN,
  };
}

async function printRow(page, title, motion) {
  const { rate, slow } = await page.evaluate(measure, { seconds: SECONDS, motion });
  console.log(
    `| ${title} | ${await page.locator("#scale").textContent()} | ${rate.toFixed(0)} | ${slow.toFixed(0)} |`,
  );
}

const server = await startServer();
const browser = await chromium.launch(launchOptions);
try {
  // Tall enough that the soup is sent cell for cell.
  const page = await browser.newPage({ viewport: { width: 1600, height: 1280 } });
  const editor = new EditorPage(page);
  await editor.visit(server.url);
  console.log(
    "| Work | Scale at the end | Frames a second | 95th percentile of frame time, ms |\n|---|---|--:|--:|",
  );

  await editor.open('{"soup":"1024x1024","width":1024,"height":1024}');
  await page.getByLabel("ms per step").fill("0");
  await editor.click("Start");
  await printRow(page, "A 1024x1024 soup plays, in a 1600x1280 window");
  await page.setViewportSize(config.use.viewport);
  await page.keyboard.press("f");
  await printRow(page, "The same in a 1280x800 window");
  await editor.click("Pause");

  await editor.open(await readFile(metapixels));
  await printRow(page, "Metapixels pan", "pan");
  await printRow(page, "Metapixels zoom", "zoom");
} finally {
  await browser.close();
  await server.stop();
}
