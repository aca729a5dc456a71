/** @import {Editor} from "../editor.js" */
/** @typedef {{name: string, title: string, kind: string, description: string, aliases: string[], rule?: string}} Entry */
import { shapeAround } from "../editing/shape.js";
import { request, routeUrl } from "../server/http.js";
import { Drawing } from "../storage/drawing.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { byId, find, make } from "../ui/dom.js";
import { attempt } from "../ui/messages.js";
import { paletteOf } from "../ui/themes.js";

/** @type {Record<string, string>} */
const SHELVES = {
  spaceship: "Spaceships",
  gun: "Guns",
  oscillator: "Oscillators",
  methuselah: "Methuselahs",
  puffer: "Puffers",
  circuit: "Circuits",
  still_life: "Still lifes",
  other: "Other rules",
};

/** @param {Entry} entry */
const shelfOf = ({ kind, rule }) => (rule ? "other" : kind);

/** @param {string} text */
const wordsOf = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "")
    .match(/[\p{L}\d]+/gu) ?? [];

/** Each word typed must be in a name or in the kind, with or without the blanks between. A single letter, as in
 * "r pentomino", must start a word. @param {Entry} entry @param {string} query */
function isFound(entry, query) {
  const { name, title, aliases, kind } = entry;
  const names = [name, title, ...aliases, kind, SHELVES[shelfOf(entry)] ?? ""].map(wordsOf);
  /** @param {string} typed @param {string[]} words */
  const isIn = (typed, words) =>
    typed.length > 1 ? words.join("").includes(typed) : words.some((word) => word.startsWith(typed));
  return wordsOf(query).every((typed) => names.some((words) => isIn(typed, words)));
}

/** @param {Editor} editor @param {Entry} entry */
function card(editor, { name, title, description, rule }) {
  const { live, scheme } = paletteOf({ ...editor.settings.values, liveColor: "" });
  const background = scheme === "dark" ? "171c24" : "ffffff";
  const src = routeUrl("v1/evolve.svg", {
    name,
    topology: "plane",
    size: "108",
    grid_lines: "false",
    live_color: live.slice(1),
    dead_color: background,
  });
  /** A double click counts once. @param {() => Promise<void>} work @returns {(event: MouseEvent) => unknown} */
  const choosing = (work) => (event) =>
    event.detail > 1 || attempt(() => work().then(() => closeDialog("catalog")));
  const isPlaceable = !rule || rule === editor.session.status.rule.split(":")[0];
  const open = choosing(() => editor.open(new Drawing(title, "catalog"), { name }));
  const place = choosing(async () => {
    const { cells } = await (await request(routeUrl(`v1/patterns/${encodeURIComponent(name)}`))).json();
    editor.pickUp(shapeAround(cells));
  });
  return make(
    "div",
    { className: "entry" },
    make(
      "button",
      { className: "open", title: description, ariaLabel: `Open ${title}`, onclick: open },
      make("img", { loading: "lazy", alt: "", src }),
      title,
    ),
    make(
      "button",
      { className: "place", ariaLabel: `Place ${title}`, onclick: place, disabled: !isPlaceable },
      "Place",
    ),
  );
}

/** @param {Editor} editor */
export async function showCatalog(editor) {
  const signal = openDialog("catalog");
  const search = find("#catalog-search", HTMLInputElement);
  search.value = "";
  /** @type {{patterns: Entry[]}} */
  const { patterns } = await (await request(routeUrl("v1/patterns"), undefined, signal)).json();
  const kinds = new Set([...Object.keys(SHELVES), ...patterns.map(shelfOf)]);

  function list() {
    const matches = patterns.filter((entry) => isFound(entry, search.value));
    const shelves = [...kinds].flatMap((kind) => {
      const cards = matches.filter((entry) => shelfOf(entry) === kind).map((entry) => card(editor, entry));
      return cards.length
        ? [make("h3", {}, SHELVES[kind] ?? kind), make("div", { className: "shelf" }, ...cards)]
        : [];
    });
    byId("catalog-groups").replaceChildren(
      ...(matches.length ? shelves : [make("h3", {}, "No pattern has that name.")]),
    );
  }
  search.oninput = list;
  list();
}
