import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

const BINARY =
  process.env.LIFECAST ?? fileURLToPath(new URL("../../target/release/lifecast", import.meta.url));

export async function startServer(address = "127.0.0.1:0", flags = []) {
  const child = spawn(BINARY, ["--listen", address, ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const [greeting] = await once(child.stdout, "data");
  return {
    url: greeting.toString().match(/http:\S+/)[0],
    async stop() {
      if (child.kill("SIGKILL")) await once(child, "exit");
    },
  };
}

/** Tests run against a real server, and fail on a console error or a request to anywhere else. */
export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  server: async ({}, use) => {
    const server = await startServer();
    await use(server);
    await server.stop();
  },
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page, server }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      if (request.url().startsWith("http") && !request.url().startsWith(server.url))
        faults.push(request.url());
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});
