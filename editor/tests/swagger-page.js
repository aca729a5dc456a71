import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect } from "@playwright/test";

/**
 * Serves a server under a path prefix, and nothing outside it.
 * @param {string} target
 * @param {string} prefix
 */
export async function startProxy(target, prefix) {
  const proxy = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith(`${prefix}/`)) return outgoing.writeHead(404).end();
    const forwarded = request(target + url.slice(prefix.length), { method, headers }, (reply) =>
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${proxy.address().port}`, stop: () => proxy.close().closeAllConnections() };
}

/**
 * Opens an operation, and presses "Try it out".
 * @param {import("@playwright/test").Page} page
 * @param {string} id
 */
export async function tryOut(page, id) {
  if (page.url() === "about:blank") await page.goto("docs");
  const form = page.locator(`.opblock[id$="-${id}"]`);
  const toggle = () => form.locator(".opblock-summary-control").click();
  await toggle();
  await form.getByRole("button", { name: "Try it out" }).click();
  await expect(form.getByRole("button", { name: "Execute" })).toBeVisible();

  /** Returns the value that the field had. @type {(name: string, value: string) => Promise<string>} */
  async function fill(name, value) {
    const field = form.locator(`tr[data-param-name="${name}"]`).locator("input, select");
    const before = await field.inputValue();
    const isList = await field.evaluate((element) => element.tagName === "SELECT");
    await (isList ? field.selectOption(value) : field.fill(value));
    // Typing reaches Swagger UI after a pause, or at once on leaving the field.
    await field.blur();
    return before;
  }

  async function execute() {
    const answered = page.waitForResponse(/\/v1\/|\/healthz/);
    await form.getByRole("button", { name: "Execute" }).click();
    const response = await answered;
    await response.finished();
    return response;
  }

  return { form, fill, execute, close: toggle };
}
