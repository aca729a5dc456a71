//! A set of cells in whichever compact form it came.

use std::ops::Deref;

use super::{Pattern, State, Tree};

pub enum Figure {
    Rows(Pattern),
    Tree(Box<Tree>),
}

impl From<Pattern> for Figure {
    fn from(pattern: Pattern) -> Self {
        Self::Rows(pattern)
    }
}

impl Deref for Figure {
    type Target = dyn State;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Rows(pattern) => pattern,
            Self::Tree(tree) => &**tree,
        }
    }
}
