import { expect } from "@playwright/test";
import { EditorPage, GLIDER, GLIDER_RLE, shifted, test } from "./editor-page.js";
import { startServer } from "./server.js";

async function reload(editor) {
  await editor.settle();
  await editor.page.reload();
  await editor.settle();
}

test("a reload keeps the cells, the camera and the seed, after an undone Clear too", async ({ editor }) => {
  await editor.press("Enter", "Enter", "Enter", "Enter");
  await editor.clickCell([-2, -2]);
  await editor.click("Clear");
  await editor.press("Control+z");
  await reload(editor);
  await editor.press("Control+z");
  expect(await editor.shown()).toEqual([[-2, -2], ...shifted(GLIDER, 1, 1)]);
  await expect(editor.generation).toHaveText("4");
  await editor.press("Backspace");
  expect(await editor.shown()).toEqual(GLIDER);
});

test("a restart of the server loses nothing, even while playing", async ({ context, server }) => {
  // A page of its own, because the browser logs each refused connection as an error.
  const editor = new EditorPage(await context.newPage());
  await editor.visit();
  await editor.open(GLIDER_RLE);
  await editor.page.getByLabel("generations per step").fill("4");
  await editor.click("Start");
  await expect(editor.generation).toHaveText(/\d\d/);
  await server.stop();
  await expect(editor.page.getByText("Reconnecting")).toBeVisible();
  const generation = Number(await editor.generation.textContent());
  const restarted = await startServer(new URL(server.url).host, ["--torus", "50x50"]);
  try {
    await editor.settle();
    await expect(editor.page.locator("#boundary")).toHaveText("plane");
    await editor.click("Next");
    await expect(editor.generation).toHaveText(String(generation + 4));
    expect(await editor.shown({ middle: [0.5 - generation / 4, 0.5 - generation / 4] })).toEqual(GLIDER);
    await editor.press("Backspace");
    expect(await editor.shown()).toEqual(GLIDER);
  } finally {
    await restarted.stop();
  }
});

test("themes and colors persist, and can be reset", async ({ editor, page }) => {
  await editor.choose("View", "Colors and settings…");
  await page.getByLabel("Theme").selectOption("phosphor");
  expect(await editor.shown({}, "#4dff6a")).toEqual(GLIDER);
  await page.locator("#settings").getByLabel("Living cells").fill("#ff00aa");
  await reload(editor);
  expect(await editor.shown({}, "#ff00aa")).toEqual(GLIDER);
  await editor.choose("View", "Colors and settings…");
  await editor.click("Reset all settings");
  expect(await editor.shown()).toEqual(GLIDER);
});

test("a share link restores the pattern, its rule and its world", async ({ editor, page }) => {
  await editor.submit("World", { Boundary: "torus", Width: 9, Height: 7, Rule: "B36/S23" }, "Apply");
  await editor.press("Enter");
  const shared = await editor.state();
  await editor.click("Share");
  await expect(page.getByRole("dialog")).toBeVisible();
  const link = await page.getByLabel("Link").inputValue();
  await editor.press("Escape");
  await editor.open("5o!");
  await page.goto("about:blank");
  await editor.visit(link);
  expect(await editor.state()).toEqual(shared);
  await editor.press("Control+z");
  await expect(page.locator("#size")).toHaveText("5 × 1");
});

test("a link that cannot be read leaves the drawing alone", async ({ editor, page }) => {
  for (const [fragment, message] of [
    ["v=2&pattern=AAAA", /later release/],
    ["v=1&pattern=%25", /damaged/],
    ["v=1&pattern=H4sIAAAA", /gzip/],
  ]) {
    await page.goto(`/#${fragment}`);
    await expect(editor.message).toHaveText(message);
  }
  expect(await editor.shown()).toEqual(GLIDER);
});

/** Stores a drawing and settings, if given, and returns the versions of the drawings there. */
function store(page, drawing, settings) {
  return page.evaluate(
    async ([drawing, settings]) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const drawings = (await done(indexedDB.open("lifecast")))
        .transaction("drawings", "readwrite")
        .objectStore("drawings");
      if (drawing) {
        const snapshot = { ...drawing.snapshot, file: new TextEncoder().encode(drawing.snapshot.file) };
        drawings.put({ version: drawing.version, id: 1, seed: snapshot, latest: snapshot }, "current");
        localStorage.setItem("lifecast.settings", settings);
      }
      return (await done(drawings.getAll())).map(({ version }) => version);
    },
    [drawing, settings],
  );
}

const BLOCK = { file: "[M2]\n#R B3/S23\n**$**$\n4 0 0 0 1\n", topology: "plane", generation: "0" };

test("a missing or invalid setting takes its default, and the others hold", async ({ editor, page }) => {
  await store(page, { version: 1, snapshot: BLOCK }, '{"version":1,"theme":"dark","delay":250,"stride":-1}');
  await reload(editor);
  await expect(page.getByLabel("ms per step")).toHaveValue("250");
  await expect(page.getByLabel("generations per step")).toHaveValue("1");
  await expect(page.getByLabel("Theme")).toHaveValue("dark");
});

test("unknown or damaged data is set aside", async ({ editor, page }) => {
  for (const drawing of [
    { version: 99, snapshot: BLOCK },
    { version: 1, snapshot: { ...BLOCK, file: "[M2]\n4 9 9" } },
  ]) {
    await store(page, drawing, "{broken");
    await reload(editor);
    await expect(editor.message).toContainText("set aside");
    await expect(editor.population).toHaveText("36");
  }
  expect(await store(page)).toEqual([1, 99, 1]);
  expect(await page.evaluate(() => Object.values(localStorage))).toContain("{broken");
});
