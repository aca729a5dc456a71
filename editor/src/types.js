/**
 * @typedef {[number, number]} Cell
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Rect
 * @typedef {Rect & {level: number}} View Dots of 2^level cells a side, from the cell (x, y).
 * @typedef {{width: number, height: number, cells: Cell[]}} Shape Cells counted from their own corner.
 * @typedef {Record<string, unknown>} Parameters
 * @typedef {Parameters & {do: string}} Command
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {{status: Status, payload: Bytes}} Reply
 * @typedef {(command: Command, upload?: Bytes) => Promise<Reply>} Send
 * @typedef {{file: Bytes, topology: string, generation: string}} Snapshot A state as a macrocell file.
 * @typedef {{seed: Snapshot, latest: Snapshot}} Drawing
 */

/**
 * @typedef {object} Status
 * @property {string} generation
 * @property {string} seed_generation
 * @property {string} population
 * @property {string[] | null} bounds
 * @property {string} rule
 * @property {string} topology
 * @property {string[] | null} size
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {string[]} warnings
 * @property {View | null} frame
 */

export {};
