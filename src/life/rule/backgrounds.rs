//! Under B0 the whole empty plane comes alive. So a state holds only the cells that differ from that background.

/// What a dead and a live background become. Without B0 there is only the dead one.
#[derive(Clone, Copy)]
pub struct Backgrounds([bool; 2]);

impl Backgrounds {
    /// `lives` says whether a cell lives on where all are dead, or all live.
    pub fn new(lives: impl Fn(bool) -> bool) -> Self {
        Self(if lives(false) { [true, lives(true)] } else { [false; 2] })
    }

    /// Those that can occur.
    pub fn all(self) -> impl Iterator<Item = bool> {
        [false].into_iter().chain(self.0[0].then_some(true))
    }

    #[inline]
    pub fn after(self, background: bool, generations: u64) -> bool {
        let next = |background: bool| self.0[usize::from(background)];
        match generations {
            0 => background,
            _ if generations.is_multiple_of(2) => next(next(background)),
            _ => next(background),
        }
    }

    /// What Golly takes a file's background to be: live if it would stay so, and else live at odd generations.
    pub fn in_files(self, generation: u64) -> bool {
        self.after(self.0[1], generation)
    }
}
