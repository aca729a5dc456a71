import { expect } from "@playwright/test";
import { test } from "./server.js";

test("an <img> gets a GIF without asking for one, and plays it", async ({ page }) => {
  await page.goto("/docs/");
  await page.waitForSelector(".opblock");
  await page.setContent(`<img src="/v1/evolve?name=pulsar&delay_ms=200" alt="">`);
  const image = page.locator("img");
  await expect(image).not.toHaveJSProperty("naturalWidth", 0);
  const seen = new Set();
  await expect
    .poll(async () => seen.add((await image.screenshot()).toString("base64")).size, { intervals: [70] })
    .toBe(3);
});

test("Chromium decodes every frame, and an SVG looks like the PNG", async ({ page }) => {
  await page.goto("/docs/");
  const { frames, differing } = await page.evaluate(async () => {
    const url = (suffix) => `/v1/evolve.${suffix}?soup=40x30&width=40&height=30&generations=25&trails=true`;
    const pixels = (image) => {
      const context = new OffscreenCanvas(480, 360).getContext("2d");
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, 480, 360).data;
    };
    const load = async (suffix) => {
      const image = Object.assign(new Image(), { src: url(suffix) });
      await image.decode();
      return pixels(image);
    };
    const decoder = new ImageDecoder({
      type: "image/gif",
      data: await (await fetch(url("gif"))).arrayBuffer(),
    });
    const last = pixels((await decoder.decode({ frameIndex: 25 })).image);
    const png = await load("png");
    const differing = [last, await load("svg")].map(
      (other) => other.filter((value, i) => value !== png[i]).length,
    );
    return { frames: decoder.tracks.selectedTrack.frameCount, differing };
  });
  expect({ frames, differing }).toEqual({ frames: 26, differing: [0, 0] });
});
