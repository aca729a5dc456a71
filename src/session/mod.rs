//! The editor's session: one evolving state that is stepped, edited and looked at, a command at a time.

mod command;
mod edit;
mod export;
mod frame;
mod status;
mod timeline;

use crate::{
    budget::{Budget, Reservation},
    engine::{self, Engine, EngineKind, Recipe},
    error::{Code, Error, Result},
    life::{CellSet, MAX_GENERATIONS, MAX_START, Rect, State},
    request::{CellList, GivenSeed, Options, Settings, read_seed},
    run::Seed,
};
use command::{Action, Command};
use edit::configure;
use frame::View;
use status::Status;
use timeline::{Moment, Timeline};

/// The editor steps on and on, so engines are chosen for a long run.
const HORIZON: u64 = 10_000;

pub struct Reply {
    pub status: Status,
    /// A packed frame, or an exported file.
    pub payload: Vec<u8>,
    _memory: Reservation,
}

pub struct Session {
    timeline: Timeline,
    /// Absent while the present is the timeline's base, and after an error.
    engine: Option<Box<dyn Engine>>,
    generation: u64,
    settings: Settings,
    budget: Budget,
}

impl Session {
    pub fn new(settings: Settings, budget: &Budget) -> Self {
        Self { timeline: Timeline::default(), engine: None, generation: 0, settings, budget: budget.clone() }
    }

    /// `upload` is what the client sent in binary since the last command. A command that fails changes nothing.
    pub fn handle(&mut self, text: &str, upload: Vec<u8>) -> Result<Reply> {
        let (budget, limits) = (self.budget.clone(), self.settings.limits);
        let Command { action, mut view } = Command::parse(text, upload, &limits, &budget)?;
        if self.timeline.base().is_none() && !matches!(action, Action::Load(_)) {
            let cells = Some(CellList(CellSet::from_cells([], &budget)?));
            self.load(Options { cells, ..Options::default() })?;
        }
        let (mut warnings, mut memory, mut payload) = (Vec::new(), budget.reservation(), Vec::new());
        match action {
            Action::Load(options) => warnings = self.load(*options)?,
            Action::Configure(options) => {
                let mut moment = self.snapshot()?;
                warnings = configure(&mut moment, &options, &budget)?;
                self.record(moment, false, false)?;
            }
            Action::Edit { edit, merge } => {
                let mut moment = self.snapshot()?;
                edit.apply(&mut moment, &limits, &budget)?;
                self.record(moment, false, merge)?;
            }
            Action::Step(generations) => self.go_to(self.generation + generations)?,
            Action::Goto(generation) => self.go_to(generation)?,
            Action::Undo => self.travel(Timeline::undo),
            Action::Redo => self.travel(Timeline::redo),
            Action::Export(format, options) => {
                (payload, warnings) =
                    export::export(self.snapshot()?, format, &options, limits, &budget, &mut memory)?;
                view = None;
            }
            Action::Look => {}
        }
        if let Some(view) = view {
            payload = view.pack(self.present()?, &budget, &mut memory)?;
        }
        Ok(Reply { status: self.status(warnings, view)?, payload, _memory: memory })
    }

    /// Between two commands, frees what only speeds up later steps.
    pub fn shrink(&mut self) {
        // The last command's clock and its cancellation still stand.
        self.budget.resume();
        self.budget.start_clock(None);
        self.engine = self.engine.take().and_then(|mut engine| engine.shrink().ok().map(|()| engine));
    }

    fn base(&self) -> Result<&Moment> {
        self.timeline.base().ok_or_else(no_state)
    }

    /// Computes the present again if its engine was lost.
    fn present(&mut self) -> Result<&dyn State> {
        if self.engine.is_none() && self.generation > self.base()?.generation {
            let generation = std::mem::replace(
                &mut self.generation,
                self.timeline.base().map_or(0, |base| base.generation),
            );
            self.go_to(generation)?;
        }
        Ok(match &self.engine {
            Some(engine) => engine.state(),
            None => &self.base()?.cells,
        })
    }

    fn travel(&mut self, movement: impl FnOnce(&mut Timeline)) {
        movement(&mut self.timeline);
        (self.engine, self.generation) = (None, self.timeline.base().map_or(0, |base| base.generation));
    }

    fn go_to(&mut self, generation: u64) -> Result<()> {
        if generation > MAX_START {
            return Err(Error::new(Code::InvalidParameter, "the last generation is 9*10^18"));
        }
        let generation = generation.max(self.timeline.start());
        let running = self.engine.take().filter(|_| generation >= self.generation);
        let base = self.timeline.base_at(generation).ok_or_else(no_state)?;
        self.engine = match running {
            Some(engine) => Some(advanced(engine, generation - self.generation)?),
            None if generation == base.generation => None,
            None => {
                let recipe = Recipe {
                    kind: EngineKind::Auto,
                    rule: base.rule.clone(),
                    world: base.world,
                    horizon: HORIZON,
                };
                Some(advanced(
                    engine::start(recipe, &base.cells, &self.budget)?,
                    generation - base.generation,
                )?)
            }
        };
        self.timeline.rewind(generation);
        self.generation = generation;
        Ok(())
    }

    fn snapshot(&mut self) -> Result<Moment> {
        let (Moment { rule, world, .. }, generation, budget) =
            (self.base()?, self.generation, self.budget.clone());
        let (rule, world) = (rule.clone(), *world);
        Moment::new(self.present()?, rule, world, generation, &budget)
    }

    /// Makes a moment the present. Undoing it leads back to exactly the present before.
    fn record(&mut self, moment: Moment, is_new_drawing: bool, merge: bool) -> Result<()> {
        if !merge && self.timeline.base().is_some_and(|base| base.generation != self.generation) {
            let before = self.snapshot()?;
            self.timeline.push(before, false, &self.budget)?;
        }
        self.timeline.push(moment, is_new_drawing, &self.budget)?;
        self.travel(|timeline| {
            if merge {
                timeline.join_last_two()
            }
        });
        Ok(())
    }

    fn load(&mut self, mut options: Options) -> Result<Vec<String>> {
        let GivenSeed { seed: Seed { cells, rule, world, generation, .. }, warnings, .. } =
            read_seed(&mut options, &self.settings, &self.budget)?;
        self.record(Moment::new(&*cells, rule, world, generation, &self.budget)?, true, false)?;
        Ok(warnings)
    }

    fn status(&mut self, warnings: Vec<String>, frame: Option<View>) -> Result<Status> {
        let state = self.present()?;
        let (population, bounds) = (state.population(), state.bounds());
        let Moment { rule, world, .. } = self.base()?;
        Ok(Status {
            generation: self.generation.to_string(),
            seed_generation: self.timeline.start().to_string(),
            population: population.to_string(),
            bounds: bounds
                .map(|Rect { x, y, width, height }| [x, y, width, height].map(|number| number.to_string())),
            rule: rule.to_string(),
            topology: world.topology(),
            size: world.size().map(|size| [size.width, size.height].map(|side| side.to_string())),
            can_undo: self.timeline.can_undo(),
            can_redo: self.timeline.can_redo(),
            warnings,
            frame,
        })
    }
}

fn no_state() -> Error {
    Error::new(Code::Internal, "the session has no state")
}

fn advanced(mut engine: Box<dyn Engine>, mut generations: u64) -> Result<Box<dyn Engine>> {
    while generations > 0 {
        let stage = generations.min(MAX_GENERATIONS);
        engine.advance(stage)?;
        engine.state().bounds().map_or(Ok(()), |bounds| bounds.check_allowed("the pattern"))?;
        generations -= stage;
    }
    Ok(engine)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn going_back_in_vain_keeps_the_edits() {
        let budget = Budget::unlimited();
        let mut session = Session::new(Settings::LOCAL, &budget);
        let mut send = |command| session.handle(command, Vec::new()).map(|reply| reply.status);
        send(r#"{"do":"load","request":{"name":"glider"}}"#).unwrap();
        send(r#"{"do":"step","generations":10000}"#).unwrap();
        send(r#"{"do":"edit","draw":[[0,0]]}"#).unwrap();

        budget.cancel();
        assert_eq!(send(r#"{"do":"goto","generation":9999}"#).err().unwrap().code(), Code::Cancelled);
        budget.resume();
        let status = send(r#"{"do":"view"}"#).unwrap();
        assert_eq!((&*status.generation, &*status.population), ("10000", "6"));
    }
}
