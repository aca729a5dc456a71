/** @import {Editor} from "../editor.js" */
/** @import {Cell, Change, Rect, Send, Shape, Status} from "../types.js" */
/**
 * Cells that were moved, turned or pasted float: their edit is made again for each further move, so they take nothing
 * along and harm nothing on their way. They are put down by whatever else changes the world, or by deselecting.
 * @typedef {{origin?: Rect, shape: Shape, moment: string}} Float
 * @typedef {{area: Rect, float?: Float, isUndone?: boolean}} Piece A selection, as far as the server has confirmed it.
 * Commands wait their turn, so each reads its piece only then.
 */
import { boundaryOf, contains, extentOf } from "../geometry.js";
import { cellsIn } from "../server/exports.js";
import { attemptIfConnected, warn } from "../ui/messages.js";
import { moved, shapeIn } from "./shape.js";

const MOST_REMEMBERED = 200;

/** The same for as long as no cell changes. @param {Status} status */
const momentOf = ({ journal, generation }) => `${journal.change}@${generation}`;

/** As an upload, because a command has a size limit. @param {Cell[]} cells */
const asUpload = (cells) => new TextEncoder().encode(JSON.stringify({ cells }));

/** The selected rectangle, or a shape in hand. Emits `change`. */
export class Selection extends EventTarget {
  /** @type {Rect | null} */
  area = null;
  /** Cells shown in the area, but not in the world. @type {Shape | null} */
  held = null;
  /** @type {Piece | null} */
  #piece = null;
  /** What was selected after each change, for undo and redo. @type {Map<number, Piece | null>} */
  #byChange = new Map();
  /** Those that wait for the server. */
  #moves = 0;

  /** @param {Editor} editor */
  constructor(editor) {
    super();
    this.editor = editor;
    this.session = editor.session;
    this.session.onChange((change) => this.#follow(change));
  }

  /** Puts down what floats, and selects anew. @param {Rect | null} area */
  set(area) {
    const piece = this.#piece;
    const putDown = async () => this.#warnOfCellsOutside(piece, this.#floatOf(piece));
    if (piece && (piece.float || this.#moves)) attemptIfConnected(() => this.session.connection.run(putDown));
    this.#take(area && { area });
  }

  /** Changes only what is drawn. @param {Rect | null} area @param {Shape | null} held */
  show(area, held = null) {
    [this.area, this.held] = [area, held];
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Shape} shape @param {Cell} middle */
  hover(shape, [x, y]) {
    const { width, height } = shape;
    if (this.#piece) this.set(null);
    this.show({ x: x - Math.floor(width / 2), y: y - Math.floor(height / 2), width, height }, shape);
  }

  /** Adds the shape in hand to the world, where it stays selected. */
  async place() {
    const { area, held } = this;
    if (!area || !held) return;
    const piece = { area };
    this.#take(piece);
    try {
      await this.session.connection.run((send) => {
        this.#remember(null);
        return this.#float(send, piece, { shape: held }, area, false);
      });
    } catch (error) {
      if (this.#piece === piece) this.hover(held, [area.x + (area.width >> 1), area.y + (area.height >> 1)]);
      throw error;
    }
  }

  /** The selected cells. */
  async read() {
    const piece = this.#piece;
    if (this.held || !piece) return this.held;
    return (await this.session.connection.run((send) => this.#lift(send, piece))).shape;
  }

  async remove() {
    const piece = this.#piece;
    if (!piece) return this.set(null);
    await this.session.connection.run(async (send) => {
      if (piece.isUndone) return;
      const float = this.#floatOf(piece);
      this.#remember(piece);
      await this.session.apply(send, {
        do: "edit",
        clear: float ? float.origin : piece.area,
        amend: Boolean(float),
      });
      this.#remember(piece);
    });
  }

  /** Turns or flips about the middle. @param {(shape: Shape) => Shape} change */
  async transform(change) {
    const { area, held } = this;
    if (!area) return;
    /** @param {Rect} area */
    function turned(area) {
      const { width, height } = change({ ...area, cells: [] });
      // Truncating makes four quarter turns end where they began.
      const [right, down] = [area.width - width, area.height - height].map((gap) => Math.trunc(gap / 2));
      return { x: area.x + right, y: area.y + down, width, height };
    }
    if (held) this.show(turned(area), change(held));
    else await this.#move(turned, change);
  }

  /** @param {number} right @param {number} down */
  nudge(right, down) {
    return this.#move((area) => ({ ...area, x: area.x + right, y: area.y + down }));
  }

  /** One edit, so one step to undo. @param {(area: Rect) => Rect} place @param {(shape: Shape) => Shape} change */
  async #move(place, change = (shape) => shape) {
    const piece = this.#piece;
    if (!piece || !this.area) return;
    // Nothing can float in a world that runs.
    this.editor.player.pause();
    this.show(place(this.area));
    this.#moves++;
    try {
      await this.session.connection.run(async (send) => {
        if (piece.isUndone) return;
        const { origin, shape } = await this.#lift(send, piece);
        const [to, amend] = [place(piece.area), Boolean(this.#floatOf(piece))];
        this.#remember(piece);
        await this.#float(send, piece, { origin, shape: change(shape) }, to, amend);
      });
    } finally {
      if (--this.#moves === 0 && this.#piece === piece && !this.held) this.show(piece.area);
    }
  }

  /** @param {Piece | null} piece */
  #take(piece) {
    this.#piece = piece;
    this.show(piece?.area ?? null);
  }

  /** @param {Piece | null} piece */
  #floatOf(piece) {
    return piece?.float?.moment === momentOf(this.session.status) ? piece.float : undefined;
  }

  /** @param {Send} send @param {Piece} piece */
  async #lift(send, piece) {
    const { area } = piece;
    return this.#floatOf(piece) ?? { origin: area, shape: shapeIn(await cellsIn(send, area), area) };
  }

  /** @param {Send} send @param {Piece} piece @param {Omit<Float, "moment">} float @param {Rect} area @param {boolean} amend */
  async #float(send, piece, { origin, shape }, area, amend) {
    await this.session.apply(send, { do: "edit", clear: origin, amend }, asUpload(moved(shape.cells, area)));
    Object.assign(piece, { area, float: { origin, shape, moment: momentOf(this.session.status) } });
    this.#remember(piece);
  }

  /** @param {Piece | null} piece */
  #remember(piece) {
    this.#byChange.set(this.session.status.journal.change, piece && { ...piece });
    if (this.#byChange.size > MOST_REMEMBERED) this.#byChange.delete([...this.#byChange.keys()][0]);
  }

  /** @param {Change} change */
  #follow({ action, before, after, drawing, isOtherDrawing }) {
    if (action === "open") this.#byChange.clear();
    const float = this.#piece?.float?.moment === momentOf(before) ? this.#piece.float : undefined;
    if (action === "step") this.#warnOfCellsOutside(this.#piece, float);
    if (drawing && drawing === this.editor.keeper.drawing) {
      // A new connection has other numbers for the same cells.
      if (float && before.generation === after.generation) float.moment = momentOf(after);
      return;
    }
    if (this.held) return;
    const known = this.#byChange.get(after.journal.change);
    const concernsIt = this.area || this.#byChange.has(before.journal.change);
    const isPasted = this.area && this.editor.tool !== "select";
    if (["undo", "redo"].includes(action) && known !== undefined && concernsIt) this.#restore(known);
    else if (isOtherDrawing || (isPasted && action === "step")) this.#restore(null);
  }

  /** Changes the piece in place, for the commands that wait with it. @param {Piece | null} known */
  #restore(known) {
    const piece = Object.assign(this.#piece ?? {}, { float: undefined }, known, { isUndone: !known });
    this.#take(known && piece);
  }

  /** @param {Piece | null} piece @param {Float | undefined} float */
  #warnOfCellsOutside(piece, float) {
    const { status } = this.session;
    const box = status.topology !== "torus" && extentOf(status);
    if (piece && float && box && !moved(float.shape.cells, piece.area).every((cell) => contains(box, cell)))
      warn(
        `The cells that were put down outside the ${boundaryOf(status)} are left out.`,
        this.editor.undoOffer,
      );
  }
}
