/** An error as the server reports it. */
export class Problem extends Error {
  /** @param {{detail: string, code: string, line?: number, column?: number}} problem */
  constructor({ detail, code, line, column }) {
    const place = line && !/\bline \d/.test(detail) ? ` (line ${line}, column ${column ?? 1})` : "";
    super(detail + place);
    this.code = code;
  }
}

/** @param {unknown} error @param {...string} codes */
export const hasCode = (error, ...codes) => error instanceof Problem && codes.includes(error.code);

export const disconnected = () =>
  new Problem({ code: "disconnected", detail: "The server is out of reach." });
