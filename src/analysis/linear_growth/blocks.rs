//! Divides a state into square blocks, and finds for each the shifts that turn it into the state one span later.

use crate::{
    analysis::context::{Context, Metered},
    budget::Reservation,
    hash::{HashSet, table_bytes},
    life::{Cell, CellSet, Rect, State, Strip, set_bits},
};

/// The side of a block is a multiple of this, so that each strip of 64 cells lies in one block.
const STRIP: u64 = 64;
/// The partition compares all pairs of blocks, so a wide pattern gets larger blocks to keep their number down.
const MOST_BLOCKS_ACROSS: u64 = 512;
/// A candidate shift is first tested on this many cells.
const PROBES: usize = 16;
const COST_PER_STRIP: u128 = 16;

pub struct Block {
    /// The column and the row of the block, counted in blocks.
    pub place: Cell,
    /// Bit n is set if shift n of [`Blocks::shifts`] holds on this block and the eight around it.
    pub shift_mask: u64,
    /// The first live cell of the block. Each cell that it could have moved to gives a candidate shift.
    anchor: Cell,
}

pub struct Blocks {
    pub span: u64,
    pub side: i64,
    /// All the shifts that were found, of which there are at most 64.
    pub shifts: Vec<Cell>,
    /// The blocks that have live cells, sorted by place.
    pub live: Vec<Block>,
    _memory: Reservation,
}

impl Blocks {
    /// The least side of a block. Influence travels one cell in a generation, so within a span, two cells with a whole
    /// block between them cannot both affect any cell.
    pub fn least_side(span: u64) -> u64 {
        (2 * span).next_multiple_of(STRIP)
    }

    /// Finds the shifts of all blocks. The result is None if more than 64 shifts are needed, or if none of the shifts
    /// that were found holds on some block.
    pub fn new(context: &Context, before: &CellSet, after: &CellSet, span: u64) -> Metered<Option<Self>> {
        let across = before.bounds().map_or(0, |bounds| bounds.size().longest_side() as u64);
        let side = Self::least_side(span.max(across / MOST_BLOCKS_ACROSS / 2)) as i64;
        let strips = before.as_strips();
        context.spend(COST_PER_STRIP * strips.len() as u128)?;
        let mut memory = context.budget.reservation();
        let (mut seen, mut live) = (HashSet::default(), Vec::new());
        for anchor in strips.iter().filter_map(|strip| strip.cells().next()) {
            let place = place_of(anchor, side);
            if seen.insert(place) {
                memory.grow(table_bytes::<Cell>(4))?;
                memory.push(&mut live, Block { place, shift_mask: 0, anchor })?;
            }
        }
        live.sort_unstable_by_key(|block| block.place);

        let mut blocks = Self { span, side, shifts: Vec::new(), live, _memory: memory };
        for number in 0..blocks.live.len() {
            if blocks.live[number].shift_mask != 0 {
                continue;
            }
            match blocks.shifts_at(context, &blocks.live[number], before, after)?[..] {
                [shift] if blocks.shifts.len() < u64::BITS as usize => {
                    blocks.add(context, shift, before, after)?
                }
                // The block lies in a stream, where many shifts hold. It gets those of the ends when these are added.
                [_, _] => {}
                _ => return Ok(None),
            }
        }
        Ok(blocks.live.iter().all(|block| block.shift_mask != 0).then_some(blocks))
    }

    pub fn rect(&self, place: Cell) -> Rect {
        Rect::new(place.x * self.side, place.y * self.side, self.side, self.side)
    }

    /// The numbers of the live blocks in the 3x3 around a block.
    pub fn around(&self, number: usize) -> impl Iterator<Item = usize> {
        let places = Rect::of_cell(self.live[number].place).grown(1).cells();
        places.filter_map(|place| self.live.binary_search_by_key(&place, |block| block.place).ok())
    }

    /// Searches for the shifts that hold around a block, and stops at the second.
    fn shifts_at(
        &self,
        context: &Context,
        block: &Block,
        before: &CellSet,
        after: &CellSet,
    ) -> Metered<Vec<Cell>> {
        let (window, reachable) =
            (self.rect(block.place).grown(self.side), Rect::of_cell(block.anchor).grown(self.span as i64));
        let seen = CellSet::copy(before, window, Cell::ORIGIN, context.budget)?;
        // A few cells rule out most candidates cheaply. The cells at which a full comparison fails join those few,
        // because the next candidate will likely fail there too.
        let strips = seen.as_strips();
        let mut probes_before: Vec<_> = strips
            .iter()
            .step_by(strips.len().div_ceil(PROBES))
            .flat_map(|strip| strip.cells().next())
            .collect();
        let (mut probes_after, mut shifts) = (Vec::new(), Vec::new());
        for shift in CellSet::copy(after, reachable, -block.anchor, context.budget)?.cells() {
            context.spend(COST_PER_STRIP)?;
            let was_there = |&cell: &Cell| !window.contains(cell - shift) || seen.contains(cell - shift);
            if !probes_before.iter().all(|&cell| after.contains(cell + shift))
                || !probes_after.iter().all(was_there)
            {
                continue;
            }
            context.spend(COST_PER_STRIP * strips.len() as u128 + after.as_strips().len() as u128)?;
            let back = CellSet::copy(after, window.moved(shift), -shift, context.budget)?;
            let mut differences = seen.changes(&back).flat_map(Strip::cells);
            let ends = [differences.next(), differences.last()];
            for cell in ends.into_iter().flatten() {
                if seen.contains(cell) { probes_before.push(cell) } else { probes_after.push(cell + shift) }
            }
            shifts.extend(ends[0].is_none().then_some(shift));
            if shifts.len() == 2 {
                break;
            }
        }
        Ok(shifts)
    }

    /// Adds a new shift, and sets its bit in every block where it holds.
    fn add(&mut self, context: &Context, shift: Cell, before: &CellSet, after: &CellSet) -> Metered<()> {
        context.spend(2 * COST_PER_STRIP * after.as_strips().len() as u128)?;
        let back = CellSet::copy(after, Rect::EVERYWHERE, -shift, context.budget)?;
        let differences = before.changes(&back).map(|strip| place_of(Cell::new(strip.x, strip.y), self.side));
        let mismatched: HashSet<_> = differences.collect();
        for block in &mut self.live {
            let holds = !Rect::of_cell(block.place).grown(1).cells().any(|place| mismatched.contains(&place));
            block.shift_mask |= u64::from(holds) << self.shifts.len();
        }
        self.shifts.push(shift);
        Ok(())
    }

    /// The shifts that the bits of a [`Block::shift_mask`] stand for.
    pub fn shifts_of(&self, bits: u64) -> impl Iterator<Item = Cell> {
        set_bits(bits).map(|bit| self.shifts[bit as usize])
    }
}

pub fn place_of(cell: Cell, side: i64) -> Cell {
    Cell::new(cell.x.div_euclid(side), cell.y.div_euclid(side))
}
