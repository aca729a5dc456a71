// Starts Swagger UI at /docs/. Its forms come filled with an example, which gives way to what the user types.

/** @typedef {{url: string, method?: string, body?: unknown}} Call */
/** @typedef {Record<string, unknown>} Fields */

const SEEDS = ["cells", "grid", "pattern", "name", "soup"];
const LENGTHS = ["generations", "iterations"];
/** Every example fits in a world with this side. */
const SIDE = 64;

const ui = Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  dom_id: "#swagger-ui",
  url: new URL("../openapi.json", location.href).href,
  deepLinking: true,
  validatorUrl: "none",
  requestInterceptor: adjusted,
});
// Swagger UI's own pages have it there.
Object.assign(window, { ui });

/**
 * Only what is still an example is changed, so a request that is all the user's gets the server's own answer.
 * @param {Call} call
 */
function adjusted(call) {
  const url = new URL(call.url);
  if (!/\/v1\/(evolve|analyze|series)[.\w]*$/.test(url.pathname)) return call;
  const query = url.searchParams;
  const example = call.method === "GET" ? takeExample(query) : exampleBody(call.body);
  if (!example) return call;
  giveWay(example, query);
  if (SEEDS.some((name) => name in example)) completeWorld(example, query);
  if (call.method !== "GET") return { ...call, url: url.href, body: JSON.stringify(example) };
  for (const [name, value] of Object.entries(example)) query.set(name, String(value));
  return { ...call, url: url.href };
}

/**
 * Moves the fields that still have their example out of a query.
 * @param {URLSearchParams} query
 * @returns {Fields}
 */
function takeExample(query) {
  /** @type {{name: string, example?: unknown}[]} */
  const parameters = Object.values(ui.specSelectors.specJson().toJS().components.parameters);
  const kept = parameters.filter((each) => "example" in each && query.has(each.name, String(each.example)));
  for (const { name } of kept) query.delete(name);
  return Object.fromEntries(kept.map(({ name, example }) => [name, example]));
}

/**
 * The example that a body still is.
 * @param {unknown} body
 * @returns {Fields | undefined}
 */
function exampleBody(body) {
  const bare = (/** @type {unknown} */ text) => String(text).replace(/\s/g, "");
  return Object.values(ui.specSelectors.specJson().toJS().components.requestBodies)
    .flatMap(({ content }) => Object.values(content["application/json"].examples))
    .find(({ value }) => bare(JSON.stringify(value)) === bare(body))?.value;
}

/**
 * Drops what the query gives too, and makes the run long enough for the query's first frame.
 * @param {Fields} example
 * @param {URLSearchParams} query
 */
function giveWay(example, query) {
  for (const name of Object.keys(example)) {
    const rivals = [SEEDS, LENGTHS].find((names) => names.includes(name)) ?? [name];
    if (rivals.some((rival) => query.has(rival))) delete example[name];
  }
  const from = query.get("from") ?? "";
  if (typeof example.generations === "number" && /^\d+$/.test(from) && Number(from) > example.generations) {
    query.set("generations", String(BigInt(from) + BigInt(example.generations)));
    delete example.generations;
  }
}

/**
 * Gives the example's world the sides that it lacks: one side makes a square.
 * @param {Fields} example
 * @param {URLSearchParams} query
 */
function completeWorld(example, query) {
  // A grid, or a rule with a suffix, has a size of its own.
  const hasSize = "grid" in example || query.get("rule")?.includes(":");
  const needsSize = (query.get("topology") ?? "plane") !== "plane" && !hasSize;
  const side = query.get("width") ?? query.get("height") ?? (needsSize ? String(SIDE) : null);
  for (const name of ["width", "height"]) {
    if (side !== null && !query.has(name) && !(name in example)) query.set(name, side);
  }
}
