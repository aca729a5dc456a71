/** @import {Settings} from "../storage/settings.js" */
/** @typedef {typeof LIGHT} Palette */

const LIGHT = {
  scheme: "light",
  live: "#16324a",
  dead: "#fbfcfd",
  grid: "#e3e8ee",
  outside: "#e4e8ee",
  edge: "#7c8898",
  selection: "#1f6feb",
  lives: "#0f8a4b",
  dies: "#c2372c",
};
const DARK = {
  scheme: "dark",
  live: "#6fe8c5",
  dead: "#0e1218",
  grid: "#1d242e",
  outside: "#1c222c",
  edge: "#66748a",
  selection: "#6cb0ff",
  lives: "#2fbf5f",
  dies: "#ff8078",
};

/** @type {Record<string, Palette>} */
export const THEMES = {
  light: LIGHT,
  dark: DARK,
  colorblind: { ...LIGHT, live: "#111111", dead: "#ffffff", lives: "#0072b2", dies: "#c25400" },
  phosphor: { ...DARK, live: "#4dff6a", dead: "#020a03", grid: "#0c2410", lives: "#e8f7a0" },
};

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {Settings["values"]} settings @returns {Palette} */
export function paletteOf({ theme, liveColor, deadColor, gridColor }) {
  const base = THEMES[theme] ?? (prefersDark.matches ? DARK : LIGHT);
  return {
    ...base,
    live: liveColor || base.live,
    dead: deadColor || base.dead,
    grid: gridColor || base.grid,
  };
}
