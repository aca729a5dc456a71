// A short pass through all that depends on the browser: the socket, the canvas, the store and the streams.
import { expect } from "@playwright/test";
import { EditorPage, GLIDER, shifted } from "./editor-page.js";
import { test } from "./server.js";

test("draws, runs, selects, stores and shares", async ({ page, server }) => {
  test.slow();
  const editor = new EditorPage(page);
  await editor.visit(server.url);
  await expect(editor.population).toHaveText("36");
  await editor.choose("File", "Pattern as text…");
  await page.getByLabel("Pattern text").fill("bo$2bo$3o!");
  await editor.click("Open");
  await editor.goTo(4);
  await editor.drag([-2, 5], [0, 5]);
  const edited = [...shifted(GLIDER, 1, 1), [-2, 5], [-1, 5], [0, 5]];
  expect(await editor.shown()).toEqual(edited);
  await editor.press("Enter", "Enter");
  await editor.reload();
  await editor.press("b", "b");
  expect(await editor.shown()).toEqual(edited);
  await editor.press("Control+a", "r", "r", "r", "r", "ArrowRight", "Escape");
  expect(await editor.shown()).toEqual(shifted(edited, 1, 0));

  await editor.click("Make GIF");
  await expect(page.getByAltText("The animation")).not.toHaveJSProperty("naturalWidth", 0);
  await editor.press("Escape");
  await editor.click("Share");
  await expect(page.getByRole("dialog")).toBeVisible();
  const link = await page.getByLabel("Link").inputValue();
  await page.goto("about:blank");
  await editor.visit(link);
  await expect(editor.population).toHaveText("8");
  expect(await editor.drawings()).toEqual(["Shared pattern", "Pasted pattern", "Gosper glider gun"]);
});
