import { expect } from "@playwright/test";
import { GLIDER, GLIDER_RLE, shifted, test } from "./editor-page.js";

test("steps, goes back, jumps and resets", async ({ editor, page }) => {
  await editor.press("Enter", "Enter", "Enter", "Enter");
  expect(await editor.shown()).toEqual(shifted(GLIDER, 1, 1));
  await editor.click("Next");
  await editor.click("Step back");
  expect(await editor.shown()).toEqual(shifted(GLIDER, 1, 1));
  await page.getByLabel("generations per step").fill("4");
  await editor.click("Next");
  expect(await editor.shown()).toEqual(shifted(GLIDER, 2, 2));
  await editor.submit("Go to…", { "Generation number": "4,000,000" }, "Go");
  expect(await editor.cells()).toEqual(shifted(GLIDER, 1e6, 1e6));
  await expect(editor.generation).toHaveText("4,000,000");
  await editor.press("Backspace");
  expect(await editor.shown()).toEqual(GLIDER);
});

test("plays, takes a drawing meanwhile, and pauses", async ({ editor, page }) => {
  await editor.press("]", "]", "]", "]");
  await expect(page.getByLabel("ms per step")).toHaveValue("0");
  await expect(page.getByLabel("generations per step")).toHaveValue("2");
  await editor.press("[", "[");
  await expect(page.getByLabel("ms per step")).toHaveValue("16");
  await editor.submit("World", { Rule: "B/S012345678" }, "Apply");
  await editor.click("Start");
  await editor.drag([0, -2], [2, -2]);
  await expect(editor.population).toHaveText("8");
  await expect(editor.generation).toHaveText(/\d\d/);
  await editor.press("Space");
  const { generation, cells } = await editor.state();
  expect(cells).toEqual([[0, -2], [1, -2], [2, -2], ...GLIDER]);
  await expect(editor.generation).toHaveText(String(generation));
  await expect(page.locator("#plot")).toHaveAccessibleName(/to 8 cells/);
});

test("a jump that takes too long can be cancelled", async ({ editor, page }) => {
  await editor.open('{"soup":"300x300","rule":"B2/S","width":1000,"height":1000}');
  const before = await editor.population.textContent();
  await editor.click("Go to…");
  await page.getByLabel("Generation number").fill("1000000000000");
  await editor.click("Go");
  await editor.click("Cancel");
  await editor.press("f");
  await expect(editor.generation).toHaveText("0");
  await expect(editor.population).toHaveText(before);
});

test("changes the world and the rule, randomizes and clears", async ({ editor, page }) => {
  await editor.submit("World", { Boundary: "torus", Width: 8, Height: 8 }, "Apply");
  await editor.submit("Go to…", { "Generation number": 32 }, "Go");
  expect(await editor.cells()).toEqual(GLIDER);
  await expect(page.locator("#hud")).toContainText(/torus\s*Size\s*8 × 8/);
  await editor.submit("World", { Boundary: "box" }, "Apply");
  await editor.submit("Go to…", { "Generation number": 64 }, "Go");
  expect(await editor.cells()).toEqual([
    [6, 6],
    [7, 6],
    [6, 7],
    [7, 7],
  ]);

  await editor.submit("World", { Width: 40, Height: 50, Rule: "B9" }, "Apply");
  await expect(page.getByRole("alert")).toContainText("9");
  await page.locator("#world [name=rule]").fill("HighLife");
  await editor.click("Apply");
  await editor.submit("Randomize…", { Density: 20 }, "Fill");
  const soup = await editor.state();
  expect(soup).toMatchObject({ rule: "B36/S23", topology: "box", width: 40, height: 50 });
  expect(Math.abs(soup.population - 400)).toBeLessThan(100);
  await editor.click("Clear");
  expect(await editor.state()).toMatchObject({ cells: [], rule: "B36/S23", topology: "box" });
  await editor.submit("World", { Boundary: "plane" }, "Apply");
  await expect(page.locator("#boundary")).toHaveText("plane");
});

test("moves and zooms by keys, wheel and drag", async ({ editor, page }) => {
  await editor.press("ArrowRight", "d", "d", "s", "ArrowDown", "s", "s", "w");
  expect(await editor.shown({ middle: [9.5, 9.5] })).toEqual(GLIDER);
  await editor.press("f", "+");
  expect(await editor.shown({ scale: 48 })).toEqual(GLIDER);
  await editor.press("-", "-");
  expect(await editor.shown({ scale: 12 })).toEqual(GLIDER);
  await editor.press("f");
  await editor.drag([0, 0], [3, 0], "right");
  expect(await editor.shown()).toEqual(shifted(GLIDER, 3, 0));
  await editor.press("f");
  await page.mouse.move(...(await editor.at([5, 1])));
  await page.mouse.wheel(0, -300);
  await expect(page.locator("#scale")).toHaveText("48 px a cell");
  expect(await editor.shown({ middle: [3.5, 1.5], scale: 48 })).toEqual(GLIDER);
});

test("a lone glider shows from far away", async ({ editor, page }) => {
  await editor.press("g", ...Array(20).fill("-"));
  await expect(page.locator("#scale")).toHaveText(/K cells a px/);
  const shades = await editor.board.evaluate(
    (canvas) =>
      new Set(
        new Uint32Array(canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer),
      ).size,
  );
  expect(shades).toBeGreaterThan(1);
});

test("keys stay out of text fields", async ({ editor, page }) => {
  await page.getByLabel("ms per step").focus();
  await editor.press("Space", "d", "ArrowLeft", "Enter");
  expect(await editor.shown()).toEqual(GLIDER);
  await editor.board.focus();
  await editor.press("?");
  await expect(page.getByRole("dialog")).toContainText(/Conway[^]*four rules[^]*Reset\s*Backspace/);
});

test("the View menu toggles the grid, the display and the neighbor counts", async ({ editor, page }) => {
  const [left, top] = await editor.at([-3, -3]);
  expect(await editor.color([left - 12, top])).toBe("#e3e8ee");
  await editor.choose("View", "Grid");
  expect(await editor.color([left - 12, top])).toBe("#fbfcfd");
  await editor.choose("View", "Heads-up display");
  await expect(page.locator("#hud")).toBeHidden();

  await page.evaluate(() => {
    const context = document.querySelector("#board").getContext("2d");
    context.fillText = (text, x, y) => (window.digits[[Math.round(x), Math.round(y)]] = text);
    window.digits = {};
  });
  await editor.choose("View", "Neighbor counts");
  expect(await editor.shown({}, "#0f8a4b")).toEqual([
    [0, 1],
    [2, 1],
    [1, 2],
    [2, 2],
    [1, 3],
  ]);
  const digits = await page.evaluate(() => Object.values(window.digits).map(Number));
  expect([Math.max(...digits), digits.reduce((sum, digit) => sum + digit)]).toEqual([5, 5 * 8]);

  await editor.open(GLIDER_RLE.replace("\n", ", rule = B/S1\n"));
  expect(await editor.shown({}, "#0f8a4b")).toEqual([
    [1, 0],
    [0, 2],
  ]);

  for (const [rule, neighbors] of [
    ["B2/S3V", 4],
    ["B2/S34H", 6],
    ["MAPAAD//w", 4],
  ]) {
    await editor.open(GLIDER_RLE.replace("\n", `, rule = ${rule}\n`));
    await page.evaluate(() => (window.digits = {}));
    await editor.press("g");
    const counts = await page.evaluate(() => Object.values(window.digits).map(Number));
    expect(counts.reduce((sum, count) => sum + count)).toBe(5 * neighbors);
  }
});
