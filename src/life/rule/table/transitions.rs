//! Compiles a list of transitions, of which the first that matches decides, into a decision tree.
//!
//! A transition is a chain of conditions that ends in a state, and equal ends of chains are stored once. After some
//! cells have been asked for, what is left of the transitions that still match is a list of such ends. That list is
//! all that matters for the rest of the tree, so each list becomes a node only once.

use super::decisions::Decisions;
use crate::{
    budget::{Budget, Pacer, Reservation},
    error::{Code, Error, Result},
    hash::HashMap,
    life::geometry::Cell,
    text::grouped,
};

/// Counted after variables and symmetries are written out.
const MOST_TRANSITIONS: usize = 1 << 22;
/// What an entry of a hash table takes beyond its content, while the table grows.
const ENTRY_BYTES: usize = 96;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub fn contains(&self, state: u8) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }
}

impl FromIterator<u8> for StateSet {
    fn from_iter<I: IntoIterator<Item = u8>>(states: I) -> Self {
        let mut words = [0; 4];
        states.into_iter().for_each(|state| words[usize::from(state / 64)] |= 1 << (state % 64));
        Self(words)
    }
}

/// The number of a chain. The first 256 have no conditions left, and are the next state.
type ChainId = u32;

#[derive(Clone, Copy, Default)]
struct Chain {
    condition: StateSet,
    rest: ChainId,
    /// It matches whatever the cells are, so that no later one is needed.
    is_certain: bool,
    /// The last list that took it.
    listed_in: u64,
}

pub struct Transitions {
    tree: Decisions,
    any: StateSet,
    chains: Vec<Chain>,
    chain_ids: HashMap<(StateSet, ChainId), ChainId>,
    whole: Vec<ChainId>,
    lists: u64,
    by_list: HashMap<Vec<ChainId>, u32>,
    by_branches: HashMap<Vec<u32>, u32>,
    memory: Reservation,
    pacer: Pacer,
}

impl Transitions {
    /// The first of the `inputs` is the cell itself.
    pub fn new(states: u16, inputs: &'static [Cell], budget: &Budget) -> Self {
        Self {
            tree: Decisions::new(states, inputs, budget),
            any: (0..=(states - 1) as u8).collect(),
            chains: vec![Chain { is_certain: true, ..Chain::default() }; 256],
            chain_ids: HashMap::default(),
            whole: Vec::new(),
            lists: 0,
            by_list: HashMap::default(),
            by_branches: HashMap::default(),
            memory: budget.reservation(),
            pacer: budget.pacer(),
        }
    }

    /// Takes a condition for each input.
    pub fn add(&mut self, conditions: &[StateSet], next_state: u8) -> Result<()> {
        if self.whole.len() == MOST_TRANSITIONS {
            let most = grouped(MOST_TRANSITIONS);
            let detail = format!(
                "with its variables and symmetries written out, the table has more than the {most} transitions allowed"
            );
            return Err(Error::new(Code::UnsupportedRule, detail));
        }
        self.pacer.steps(conditions.len())?;
        let chain =
            conditions.iter().try_rfold(next_state.into(), |rest, &condition| self.chain(condition, rest))?;
        self.memory.push(&mut self.whole, chain)
    }

    fn chain(&mut self, condition: StateSet, rest: ChainId) -> Result<ChainId> {
        let next = self.chains.len() as ChainId;
        let id = *self.chain_ids.entry((condition, rest)).or_insert(next);
        if id == next {
            let is_certain = condition == self.any && self.chains[rest as usize].is_certain;
            self.memory.grow(ENTRY_BYTES)?;
            self.memory.push(&mut self.chains, Chain { condition, rest, is_certain, listed_in: 0 })?;
        }
        Ok(id)
    }

    /// A cell that no transition matches stays as it is.
    pub fn compile(mut self) -> Result<Decisions> {
        let mut conditions = vec![self.any; self.tree.inputs.len()];
        for state in 0..=(self.tree.states - 1) as u8 {
            conditions[0] = StateSet::from_iter([state]);
            self.add(&conditions, state)?;
        }
        let whole = std::mem::take(&mut self.whole);
        self.tree.root = self.node(whole)?;
        Ok(self.tree)
    }

    fn node(&mut self, list: Vec<ChainId>) -> Result<u32> {
        if let [next_state @ ..256, ..] = list[..] {
            return Ok(next_state);
        }
        if let Some(&node) = self.by_list.get(&list) {
            return Ok(node);
        }
        self.memory
            .grow(2 * ENTRY_BYTES + size_of::<u32>() * (list.capacity() + usize::from(self.tree.states)))?;
        let states = 0..=(self.tree.states - 1) as u8;
        let branch = |state| self.after(&list, state).and_then(|rest| self.node(rest));
        let branches = states.map(branch).collect::<Result<Vec<_>>>()?;
        let node =
            self.by_branches.get(&branches).map_or_else(|| self.tree.add(&branches), |&node| Ok(node))?;
        self.by_branches.insert(branches, node);
        self.by_list.insert(list, node);
        Ok(node)
    }

    /// What is left of the chains that let the next cell be in a state.
    fn after(&mut self, list: &[ChainId], state: u8) -> Result<Vec<ChainId>> {
        self.pacer.steps(1 + list.len() / 16)?;
        self.lists += 1;
        let mut left = Vec::new();
        for &id in list {
            let Chain { condition, rest: rest_id, .. } = self.chains[id as usize];
            let rest = &mut self.chains[rest_id as usize];
            if condition.contains(state) && std::mem::replace(&mut rest.listed_in, self.lists) != self.lists {
                left.push(rest_id);
                if rest.is_certain {
                    break;
                }
            }
        }
        Ok(left)
    }
}
