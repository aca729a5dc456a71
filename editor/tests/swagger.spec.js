import { expect } from "@playwright/test";
import { test } from "./server.js";

for (const method of ["get", "post"]) {
  test(`"Try it out" shows a GIF by ${method}`, async ({ page }) => {
    await page.goto("/docs");
    const operation = page.locator(`#operations-evolve-${method}_evolve_gif`);
    await operation.locator(".opblock-summary-control").click();
    await operation.getByRole("button", { name: "Try it out" }).click();
    await operation.getByRole("button", { name: "Execute" }).click();
    const image = operation.locator(".live-responses-table img");
    await expect(image).toHaveJSProperty("naturalWidth", 512);
  });
}
