/** @import {Bytes, Command, Reply} from "../types.js" */
import { routeUrl } from "./http.js";
import { Problem, disconnected, hasCode } from "./problem.js";

const PIECE_BYTES = 128 * 1024;
const BUSY_TRIES = 20;
const BUSY_WAIT_MS = 150;

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/** The wire format of /v1/live. Its user sends one command at a time. */
export class Socket {
  #socket = new WebSocket(routeUrl("v1/live").replace(/^http/, "ws"));
  /** @type {{resolve: (reply: Reply) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  /** @type {Promise<unknown>} */
  #stopping = Promise.resolve();
  /** The action that the server is working on. */
  running = "";

  opened = new Promise((resolve, reject) => {
    this.#socket.addEventListener("open", resolve);
    this.#socket.addEventListener("close", () => reject(disconnected()));
  });
  closed = new Promise((resolve) => this.#socket.addEventListener("close", resolve));

  constructor() {
    this.#socket.binaryType = "arraybuffer";
    this.#socket.addEventListener("message", ({ data }) => this.#receive(data));
    this.closed.then(() => this.#waiting.splice(0).forEach(({ reject }) => reject(disconnected())));
  }

  /** @param {Command} command @param {Bytes} [upload] @returns {Promise<Reply>} */
  async send(command, upload) {
    for (let tries = 1; ; tries++) {
      await this.#stopping;
      this.running = command.do;
      try {
        return await this.#exchange(command, upload);
      } catch (error) {
        if (!hasCode(error, "busy") || tries === BUSY_TRIES) throw error;
      } finally {
        this.running = "";
      }
      await sleep(BUSY_WAIT_MS);
    }
  }

  /** Cancels the running command. The answer to the stop itself says nothing. */
  stop() {
    if (this.#waiting.length === 1 && this.running)
      this.#stopping = this.#exchange({ do: "stop" }).catch(() => {});
  }

  close() {
    this.#socket.close();
  }

  /** @param {Command} command @param {Bytes} upload @returns {Promise<Reply>} */
  #exchange(command, upload = new Uint8Array()) {
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.reject(disconnected());
    for (let at = 0; at < upload.length; at += PIECE_BYTES)
      this.#socket.send(upload.subarray(at, at + PIECE_BYTES));
    this.#socket.send(JSON.stringify(command));
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** @param {ArrayBuffer} message */
  #receive(message) {
    const length = new DataView(message).getUint32(0, true);
    const header = JSON.parse(new TextDecoder().decode(new Uint8Array(message, 4, length)));
    const waiter = this.#waiting.shift();
    if (header.error) waiter?.reject(new Problem(header.error));
    else waiter?.resolve({ status: header, payload: new Uint8Array(message, 4 + length) });
  }
}
