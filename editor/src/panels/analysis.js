/** @import {Editor} from "../editor.js" */
import { keepingPlane } from "../server/exports.js";
import { request, routeUrl } from "../server/http.js";
import { openDialog } from "../ui/dialog.js";
import { byId, grouped, make } from "../ui/dom.js";

/** @type {Record<string, string>} */
const KINDS = {
  extinct: "nothing: every cell dies",
  still_life: "a still life",
  oscillator: "an oscillator",
  spaceship: "a spaceship",
  gun: "a gun",
  puffer: "a puffer",
  ash: "several separate objects",
};
const FACTS = {
  name: "Name",
  period: "Period",
  speed: "Speed",
  displacement: "Moves by",
  min_population: "Fewest cells",
  max_population: "Most cells",
  heat: "Cells that change a generation",
  apgcode: "apgcode",
};

/** @param {Record<string, any>} analysis */
function verdict({ kind, settles_at: settlesAt = "0", generations }) {
  if (kind === "unknown") return `No fate was proven within ${grouped(generations)} generations.`;
  const fate = KINDS[kind] ?? kind;
  if (settlesAt !== "0")
    return `After ${grouped(settlesAt)} generation${settlesAt === "1" ? "" : "s"} it becomes ${fate}.`;
  return kind === "extinct" ? "The world is empty." : `It is ${fate}.`;
}

/** @param {string[][]} rows */
const table = (rows) =>
  make("dl", {}, ...rows.flatMap(([term, value]) => [make("dt", {}, term), make("dd", {}, value)]));

/** @param {Editor} editor */
export async function showAnalysis({ session }) {
  const signal = openDialog("analysis");
  const [findings, waiting] = [byId("findings"), make("p", {}, "Watching it run…")];
  findings.replaceChildren(waiting);
  try {
    const { file, topology } = await session.snapshot();
    const url = routeUrl("v1/analyze", { numbers: "string", ...keepingPlane(topology) });
    const analysis = await (await request(url, file, signal)).json();
    const facts = Object.entries(FACTS).filter(([name]) => name in analysis);
    findings.append(
      make("p", { className: "verdict" }, verdict(analysis)),
      table(facts.map(([name, label]) => [label, [analysis[name]].flat().join(", ")])),
    );
    /** @type {{name?: string, apgcode: string, count: string}[]} */
    const census = analysis.census ?? [];
    if (census.length)
      findings.append(
        make("h3", {}, "Census"),
        table(census.map(({ name, apgcode, count }) => [name ?? apgcode, grouped(count)])),
      );
  } finally {
    waiting.remove();
  }
}
