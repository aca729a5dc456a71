// Uses openapi-fetch with the types of openapi-typescript.

import { writeFileSync } from "node:fs";
import createClient from "openapi-fetch";
import type { paths } from "./lifecast.js";

const client = createClient<paths>({ baseUrl: process.argv[2] });
const cells = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]]; // prettier-ignore

function answer<T>({ data, error }: { data?: T; error?: unknown }): T {
  if (data === undefined) throw new Error(JSON.stringify(error));
  return data;
}

const torus = answer(
  await client.POST("/v1/evolve.json", {
    body: { cells, topology: "torus", width: 8, height: 8, generations: 36 },
  }),
);
const moved: number[][] | undefined = torus.cells;
console.log("torus", torus.topology, JSON.stringify(moved));

const gif = await client.GET("/v1/evolve.gif", {
  params: { query: { name: "glider" } },
  parseAs: "arrayBuffer",
});
writeFileSync("glider.gif", new Uint8Array(answer(gif)));

const far = answer(
  await client.POST("/v1/evolve.json", {
    body: { name: "gosper-glider-gun", generations: 1e12, include: "none" },
  }),
);
console.log("far", far.generation.toFixed(), far.population.toFixed());

const empty = await client.GET("/v1/evolve.json", {
  params: { query: { name: "diehard", generations: 1e12 } },
});
console.log("empty", answer(empty).bounds === null);

const file = await client.POST("/v1/evolve.rle", { body: { name: "block" }, parseAs: "text" });
console.log("file", answer(file).trim().split("\n").at(-1));

const frames = await client.GET("/v1/evolve.ndjson", {
  params: { query: { name: "glider", generations: 2 } },
  parseAs: "text",
});
console.log("frames", answer(frames).trim().split("\n").length);

const analysis = answer(await client.GET("/v1/analyze", { params: { query: { name: "glider" } } }));
console.log("analysis", analysis.kind, analysis.period?.toFixed());

const { error } = await client.GET("/v1/evolve.gif", { params: { query: { name: "no-such-pattern" } } });
console.log("problem", error?.status, error?.code);
