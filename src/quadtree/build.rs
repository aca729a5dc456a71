//! Makes a tree of any state, from the leaves up.

use super::{
    forest::{EMPTY, Forest, Id, Leaf},
    tree::{CENTER, Tree},
};
use crate::{
    budget::{Budget, Reservation},
    error::Result,
    hash::{HashMap, table_bytes},
    life::{Cell, Rect, State},
};

impl Tree {
    /// A state moved by `offset`, as a tree.
    pub fn copy(state: &dyn State, offset: Cell, budget: &Budget) -> Result<Self> {
        if let Some(tree) = Tree::behind(state).filter(|_| offset == Cell::ORIGIN) {
            return Ok(Self { forest: tree.forest.try_clone(budget)?, ..*tree });
        }
        let (mut forest, mut pacer) = (Forest::new(budget)?, budget.pacer());
        let mut leaves = Layer::<Leaf>::new(budget);
        state.strips(Rect::EVERYWHERE, &mut |strip| {
            let start = Cell::new(strip.x, strip.y) + offset - CENTER;
            let spread = u128::from(strip.bits) << (start.x & 31);
            for (column, bits) in (0..3).map(|part| ((start.x >> 5) + part, (spread >> (32 * part)) as u32)) {
                if bits != 0 {
                    leaves.at(Cell::new(column, start.y >> 5))?[(start.y & 31) as usize] |= bits;
                }
            }
            pacer.step()
        })?;

        // Squares are gathered four by four until only those around the center are left.
        let mut squares = leaves.gather(budget, |leaf| forest.leaf(leaf))?;
        let mut level = Self::LOWEST_ROOT;
        while !squares.are_central {
            squares = squares.parents.gather(budget, |quarters| forest.node(*quarters))?;
            level += 1;
        }
        let root = forest.node(squares.central)?;
        Self::new(forest, root, level)
    }
}

/// The squares of one level while a tree is built, by their column and row.
struct Layer<T> {
    numbers: HashMap<Cell, u32>,
    squares: Vec<(Cell, T)>,
    memory: Reservation,
}

struct Gathered {
    parents: Layer<[Id; 4]>,
    /// The four squares around the center, and whether there are no others.
    central: [Id; 4],
    are_central: bool,
}

impl<T: Default> Layer<T> {
    fn new(budget: &Budget) -> Self {
        Self { numbers: HashMap::default(), squares: Vec::new(), memory: budget.reservation() }
    }

    fn at(&mut self, place: Cell) -> Result<&mut T> {
        let next = self.squares.len();
        let number = *self.numbers.entry(place).or_insert(next as u32) as usize;
        if number == next {
            if next.is_power_of_two() {
                self.memory.grow(table_bytes::<(Cell, u32)>(next))?;
            }
            self.memory.push(&mut self.squares, (place, T::default()))?;
        }
        Ok(&mut self.squares[number].1)
    }

    fn gather(self, budget: &Budget, mut store: impl FnMut(&T) -> Result<Id>) -> Result<Gathered> {
        let mut gathered = Gathered { parents: Layer::new(budget), central: [EMPTY; 4], are_central: true };
        let mut pacer = budget.pacer();
        for (place, square) in &self.squares {
            let (id, quarter) = (store(square)?, (place.y & 1) as usize * 2 + (place.x & 1) as usize);
            gathered.parents.at(Cell::new(place.x >> 1, place.y >> 1))?[quarter] = id;
            gathered.central[3 - quarter] = id;
            gathered.are_central &= Rect::new(-1, -1, 2, 2).contains(*place);
            pacer.step()?;
        }
        Ok(gathered)
    }
}
