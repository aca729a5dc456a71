// The server speaks to programmers, of parameters and flags. These are not on the page.

const PARAMETERS =
  "cells|grid|pattern|name|soup|view|include=none|step|from|generations?|population|live_symbol|size|cell_size|width|height|rule_file";
const NAMES_PARAMETER = new RegExp(`\`(${PARAMETERS})\``);
const FIELD = /`(\w+)`: /;
/** The fields that a dialog has too. */
const LABELS = ["width", "height"];

/** What can be done on the page, in place of the server's hint. @type {Record<string, string>} */
const ADVICE = {
  include: "select a smaller part, or save it as macrocell",
  live_symbol: "write living cells as O, and dead ones as dots",
  rule_file: "if it is a rule table, open its .rule file first",
  from: "ask for fewer generations",
  view: "zoom in, or let the camera choose",
};

/** @param {string} hint */
function advice(hint) {
  if (!NAMES_PARAMETER.test(hint) || hint.startsWith("did you mean")) return [hint];
  return (
    Object.entries(ADVICE)
      .find(([name]) => hint.includes(`\`${name}`))
      ?.slice(1) ?? []
  );
}

/** An error or a warning of the server, as a sentence for the page. @param {string} detail */
export function plain(detail) {
  const [cause, ...hints] = detail
    .replace(/ \(--[a-z-]+\)/, "")
    .replace(FIELD, (_, field) => (LABELS.includes(field) ? `${field}: ` : ""))
    .replace("the request needs", "this needs")
    .replace(/^`population`/, "the stated population")
    .split("; ");
  const text = [cause, ...hints.flatMap(advice)].join("; ").replace(/`([^`]*)`/g, "“$1”");
  return text.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");
}
