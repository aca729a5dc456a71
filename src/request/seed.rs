//! Settles the rule and the world, and puts the seed in it.

use super::{
    Settings,
    options::{CellList, Grid, Options, Topology},
};
use crate::{
    catalog,
    format::{self, About, PatternFile},
    life::{
        Budget, Cell, Code, Error, Figure, Pattern, PatternBuilder, Rect, Result, Rule, Size, State, World,
        grouped, soup,
    },
};

/// Generation zero of a run.
pub struct Seed {
    pub figure: Figure,
    pub rule: Rule,
    pub world: World,
    /// On the plane, what grids and pictures cover.
    pub window: Option<Rect>,
    pub generation: u64,
    pub is_grid: bool,
    pub warnings: Vec<String>,
}

/// How a seed goes into a finite world.
#[derive(Clone, Copy, PartialEq)]
enum Placement {
    AsGiven,
    Centered,
    /// The file has a bounded grid of its own, whose center goes to the world's.
    AsGolly,
}

impl Seed {
    pub fn new(options: &mut Options, settings: &Settings, budget: &Budget) -> Result<Self> {
        let field = the_one_seed(options)?;
        let (PatternFile { figure, mut about }, placement) =
            load(options, budget).map_err(|error| error.in_field(field))?;
        if let Some(bounds) = figure.bounds() {
            bounds.check_allowed("the seed").map_err(|error| error.in_field(field))?;
        }
        let grid = about.frame.filter(|frame| field == "grid" && frame.size().area() > 0);
        let implied = options.rule.and_then(|spec| spec.world).or(about.world);
        let (world, window) = world(options, implied.or(settings.default_torus.map(World::Torus)))?;
        let figure =
            place(figure, placement, world, &mut about, budget).map_err(|error| error.in_field(field))?;
        // A state that is sent back has its population too.
        if options.generation.is_some() && options.population.is_none() && options.run_length()?.is_none() {
            about
                .warnings
                .push("`generation` only numbers the seed; to advance it, give `generations`".into());
        }
        Ok(Self {
            figure,
            rule: options.rule.map(|spec| spec.rule).or(about.rule).unwrap_or(Rule::LIFE),
            world,
            window: window.or(grid).filter(|_| world == World::Plane),
            generation: options.generation.map_or(about.generation, u64::from),
            is_grid: field == "grid",
            warnings: about.warnings,
        })
    }
}

fn the_one_seed(options: &Options) -> Result<&'static str> {
    let seeds = [
        ("pattern", options.file.is_some()),
        ("cells", options.cells.is_some()),
        ("grid", options.grid.is_some()),
        ("pattern", options.pattern.is_some()),
        ("name", options.name.is_some()),
        ("soup", options.soup.is_some()),
    ];
    let mut given = seeds.into_iter().filter_map(|(field, is_given)| is_given.then_some(field));
    match (given.next(), given.next()) {
        (Some(field), None) => Ok(field),
        (Some(first), Some(second)) => {
            let first = if options.file.is_some() { "a pattern file".into() } else { format!("`{first}`") };
            let detail = format!("a request has exactly one seed, but this one has {first} and `{second}`");
            Err(Error::new(Code::ConflictingParameters, detail).in_field(second))
        }
        _ => Err(Error::new(
            Code::MissingSeed,
            "there is no seed; give `cells`, `grid`, `pattern`, `name`, `soup` or a pattern file",
        )),
    }
}

fn load(options: &mut Options, budget: &Budget) -> Result<(PatternFile, Placement)> {
    let mut about = About::default();
    let (figure, placement) = if let Some(CellList(pattern)) = options.cells.take() {
        (pattern.into(), Placement::AsGiven)
    } else if let Some(Grid { pattern, size }) = options.grid.take() {
        let origin = options.grid_origin.unwrap_or_default();
        if size.area() == 0 && options.topology != Some(Topology::Plane) && options.width.is_none() {
            return Err(Error::new(Code::InvalidParameter, "a `grid` without cells gives its torus no size"));
        }
        about.frame = Some(size.at(origin));
        about.world = (size.area() > 0).then_some(World::Torus(size));
        (moved(pattern.into(), origin, budget)?, Placement::AsGiven)
    } else if let Some(size) = options.soup {
        about.frame = Some(size.at(Cell::ORIGIN));
        let density = options.density.map_or(0.5, |density| density.0);
        (soup(size, density, options.random_seed.map_or(0, u64::from), budget)?.into(), Placement::Centered)
    } else if let Some(name) = &options.name {
        return Ok((catalog::find(name)?.read(budget)?, Placement::Centered));
    } else {
        let text = options.pattern.take().unwrap_or_default();
        let _memory = budget.reserve(text.len())?;
        let file = options.file.take().map_or_else(|| format::read(&text, budget), Ok)?;
        let has_grid = file.about.world.and_then(World::size).is_some();
        return Ok((file, if has_grid { Placement::AsGolly } else { Placement::Centered }));
    };
    Ok((PatternFile { figure, about }, placement))
}

/// The world, and the window that `width` and `height` give.
pub fn world(options: &Options, implied: Option<World>) -> Result<(World, Option<Rect>)> {
    let missing = |field| {
        let detail =
            format!("`{field}` is missing: a finite world or a window needs both `width` and `height`");
        Error::new(Code::InvalidParameter, detail).in_field(field)
    };
    let size = match (options.width, options.height) {
        (Some(width), Some(height)) => Some(Size::new(width.0, height.0)),
        (None, None) => None,
        (width, _) => return Err(missing(if width.is_none() { "width" } else { "height" })),
    };
    let finite_size = || size.or(implied.and_then(World::size)).ok_or_else(|| missing("width"));
    let world = match options.topology {
        Some(Topology::Plane) => World::Plane,
        Some(Topology::Torus) => World::Torus(finite_size()?),
        Some(Topology::Box) => World::Box(finite_size()?),
        None => size.map(World::Torus).or(implied).unwrap_or(World::Plane),
    };
    Ok((world, size.map(|size| size.at(Cell::ORIGIN))))
}

/// A tree too full to expand is refused before any of it is.
fn copy(figure: &Figure, within: Rect, offset: Cell, budget: &Budget) -> Result<Pattern> {
    if figure.bounds().is_some_and(|bounds| within.encloses(bounds)) {
        budget.reserve(usize::try_from(figure.population() / 8).unwrap_or(usize::MAX))?;
    }
    Pattern::copy(&**figure, within, offset, budget)
}

fn moved(figure: Figure, offset: Cell, budget: &Budget) -> Result<Figure> {
    if offset == Cell::ORIGIN {
        Ok(figure)
    } else {
        copy(&figure, Rect::EVERYWHERE, offset, budget).map(Figure::from)
    }
}

fn place(
    figure: Figure,
    placement: Placement,
    world: World,
    about: &mut About,
    budget: &Budget,
) -> Result<Figure> {
    let (Some(area), Some(bounds)) = (world.rect(), figure.bounds()) else { return Ok(figure) };
    let outside = |detail: String| Error::new(Code::OutsideWorld, detail);
    match placement {
        Placement::AsGiven if area.encloses(bounds) => Ok(figure),
        Placement::AsGiven => {
            let mut builder = PatternBuilder::new(budget);
            for cell in Pattern::of(&*figure, budget)?.cells() {
                let error =
                    || outside(format!("the cell {cell} is outside the {world}, which starts at (0,0)"));
                builder.add_cell(world.locate(cell).ok_or_else(error)?)?;
            }
            Ok(builder.finish()?.into())
        }
        Placement::Centered => {
            let frame = about.frame.filter(|frame| frame.encloses(bounds) && area.size().holds(frame.size()));
            let frame = frame.unwrap_or(bounds);
            if !area.size().holds(frame.size()) {
                return Err(outside(format!(
                    "the seed is {} cells, and does not fit in the {world}",
                    frame.size()
                )));
            }
            moved(figure, area.size().half() - frame.size().half() - frame.corner(), budget)
        }
        Placement::AsGolly => {
            let origin = world.golly_origin();
            let inside = copy(&figure, area.moved(-origin), origin, budget)?;
            let clipped = figure.population() - inside.population();
            if clipped > 0 {
                about
                    .warnings
                    .push(format!("live cells outside the {world} were clipped: {}", grouped(clipped)));
            }
            Ok(inside.into())
        }
    }
}
