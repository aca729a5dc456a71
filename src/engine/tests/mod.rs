//! Tests of the engines. `cells` is compared with a dense grid, and every other engine is compared with
//! `cells`.
//!
//! `cases.rs` generates random runs. This file has short runs of two-state rules, `families.rs` has other rules
//! and worlds, `long.rs` has runs that are long or large, and `far.rs` has those that are too long for `cells`.

mod cases;
mod families;
mod far;
mod long;
mod streams;

use fearless_simd::{Level, Simd};
use proptest::prelude::*;

use super::{auto::Auto, byte_tiles::ByteTiles, hashlife::HashLife, tiles::Tiles, *};
use crate::life::{Cell, CellSet, Lifelike, Rect, Rule, Size, World, soup};
use cases::{Case, case, seeded};

/// Every instruction set that this machine has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser =
        [best.as_sse2().map(Simd::level), best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [Some(Level::baseline())];
    lesser.into_iter().flatten().chain([best]).collect()
}

fn live(state: &dyn State) -> Vec<(Cell, u8)> {
    CellSet::of(state, &Budget::unlimited()).unwrap().states().collect()
}

/// Advances the engines alongside `cells`, and after each advance compares everything that a state reports.
fn assert_equals_cells(case: &Case, engines: &mut [Box<dyn Engine>]) {
    let budget = Budget::unlimited();
    let facts =
        |state: &dyn State| (state.population(), state.bounds(), state.background(), state.highest_state());
    let mut oracle = cells::start(&case.seed(), &case.rule, case.world, &budget).unwrap();
    for &generations in &case.advances {
        oracle.advance(generations).unwrap();
        let oracle = oracle.state();
        let expected = live(oracle);
        let view =
            oracle.bounds().map_or(Rect::new(0, 0, 1, 1), |all| Rect::new(all.x + 3, all.y + 2, 70, 9));
        let in_view: Vec<_> = expected.iter().copied().filter(|&(cell, _)| view.contains(cell)).collect();
        for engine in &mut *engines {
            engine.advance(generations).unwrap();
            assert_eq!(live(engine.state()), expected);
            assert_eq!(facts(engine.state()), facts(oracle));
            assert!(
                CellSet::copy(engine.state(), view, Cell::ORIGIN, &budget)
                    .unwrap()
                    .states()
                    .eq(in_view.clone())
            );
        }
    }
}

/// One tile engine for each instruction set that this machine has.
fn tiles_at_every_level(case: &Case) -> Vec<Box<dyn Engine>> {
    let (seed, budget) = (case.seed(), Budget::unlimited());
    let tiles = |level| match (Universe { rule: &case.rule, world: case.world }).bit_rule() {
        Some(rule) => Box::new(Tiles::new(&seed, rule, case.world, level, &budget).unwrap()) as _,
        None => Box::new(ByteTiles::new(&seed, &case.rule, case.world, level, &budget).unwrap()) as _,
    };
    levels().into_iter().map(tiles).collect()
}

/// The definition of a generation, on a grid that wraps or is dead beyond its edges.
fn dense_step(grid: &[Vec<bool>], rule: &Lifelike, wraps: bool) -> Vec<Vec<bool>> {
    let (width, height) = (grid[0].len() as i64, grid.len() as i64);
    let alive = |x: i64, y: i64| {
        let inside = (0..width).contains(&x) && (0..height).contains(&y);
        (inside || wraps) && grid[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize]
    };
    let case = |x, y| (0..9).fold(0, |case, i| case << 1 | u16::from(alive(x + i % 3 - 1, y + i / 3 - 1)));
    (0..height).map(|y| (0..width).map(|x| rule.lives(case(x, y))).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn cells_equals_a_dense_grid(case in case(70)) {
        let generations = case.advances[0].min(12);
        let bounds = case.seed().bounds().unwrap_or(Rect::new(0, 0, 1, 1));
        let area = case.world.rect().unwrap_or(bounds.grown(generations as i64));
        let mut grid = vec![vec![false; area.width as usize]; area.height as usize];
        for cell in &case.cells {
            grid[(cell.y - area.y) as usize][(cell.x - area.x) as usize] = true;
        }
        for _ in 0..generations {
            grid = dense_step(&grid, case.rule.as_two_state_without_b0().unwrap(), case.world.wraps());
        }
        let everywhere = (0..area.height).flat_map(|y| (0..area.width).map(move |x| Cell::new(x, y)));
        let expected = everywhere.filter(|cell| grid[cell.y as usize][cell.x as usize]).map(|cell| (cell + area.corner(), 1));

        let mut engine = cells::start(&case.seed(), &case.rule, case.world, &Budget::unlimited()).unwrap();
        engine.advance(generations).unwrap();
        prop_assert_eq!(live(engine.state()), expected.collect::<Vec<_>>());
    }

    #[test]
    fn tiles_equals_cells(case in case(i64::MAX)) {
        assert_equals_cells(&case, &mut tiles_at_every_level(&case));
    }

    #[test]
    fn hashlife_equals_cells(case in case(i64::MAX)) {
        let case = Case { world: World::PLANE, ..case };
        let hashlife = |level| HashLife::new(&case.seed(), &case.rule, level, &Budget::unlimited()).unwrap();
        let mut engines: Vec<Box<dyn Engine>> = levels().into_iter().map(|level| Box::new(hashlife(level)) as _).collect();
        engines.push(Box::new(Disturbed(hashlife(Level::new()), |engine| engine.collect().unwrap())));
        assert_equals_cells(&case, &mut engines);
    }

    #[test]
    fn switching_engines_changes_nothing(case in case(i64::MAX)) {
        let auto = || Auto::new(&case.seed(), &case.rule, case.world, 0, &Budget::unlimited()).unwrap();
        assert_equals_cells(&case, &mut [Box::new(auto()), Box::new(Disturbed(auto(), Auto::switch))]);
    }
}

/// An engine to which a function is applied in the middle of every advance.
struct Disturbed<E>(E, fn(&mut E));

impl<E: Engine> Engine for Disturbed<E> {
    fn advance(&mut self, generations: u64) -> Result<()> {
        self.0.advance(generations / 2)?;
        self.1(&mut self.0);
        self.0.advance(generations - generations / 2)
    }

    fn state(&self) -> &dyn State {
        self.0.state()
    }

    fn kind(&self) -> EngineKind {
        self.0.kind()
    }
}

#[test]
fn the_fastest_growth_crosses_every_tile_edge() {
    for offset in 0..48 {
        for (x, y) in [(offset, offset), (offset, 47 - offset), (offset, 24), (24, offset)] {
            let rule = "B1/S".parse::<Rule>().unwrap();
            let case =
                Case { rule, world: World::PLANE, cells: vec![Cell::new(x, y)], advances: vec![8, 8, 8] };
            assert_equals_cells(&case, &mut tiles_at_every_level(&case));
        }
    }
}

#[test]
fn growth_at_the_speed_of_light_outruns_any_window() {
    let rule = "B2/S".parse::<Rule>().unwrap();
    for y in 0..64 {
        let cells = vec![Cell::new(0, y), Cell::new(1, y)];
        let case = Case { rule: rule.clone(), world: World::PLANE, cells, advances: vec![16, 7, 3] };
        let mut engines = tiles_at_every_level(&case);
        engines
            .push(Box::new(HashLife::new(&case.seed(), &rule, Level::new(), &Budget::unlimited()).unwrap()));
        assert_equals_cells(&case, &mut engines);
    }
}

#[test]
fn sleeping_tiles_wake_when_something_arrives() {
    let cells: Vec<_> = soup(Size::new(40, 40), 0.4, 3, &Budget::unlimited()).unwrap().cells().collect();
    for world in [World::PLANE, World::torus_of(Size::new(147, 101)), World::box_of(Size::new(100, 150))] {
        let advances = [&[1; 9][..], &[700, 5, 5, 5, 11, 11, 1003, 2, 2, 2]].concat();
        let case = Case { rule: Rule::LIFE, world, cells: cells.clone(), advances };
        assert_equals_cells(&case, &mut tiles_at_every_level(&case));
    }
}

/// How many tiles are computed during the second half of the advances.
fn tiles_computed_in_second_half(seed: &CellSet, advances: &[u64]) -> u64 {
    let mut engine =
        Tiles::new(seed, &Lifelike::LIFE, World::PLANE, Level::new(), &Budget::unlimited()).unwrap();
    let mut work = |advances: &[u64]| {
        advances.iter().for_each(|&generations| engine.advance(generations).unwrap());
        engine.computed
    };
    let (early, late) = advances.split_at(advances.len() / 2);
    let before = work(early);
    work(late) - before
}

fn pulsar() -> impl Iterator<Item = Cell> + Clone {
    let arms = [-6, -1, 1, 6].into_iter().flat_map(|line| [-4, -3, -2, 2, 3, 4].map(|along| (line, along)));
    arms.flat_map(|(line, along)| [Cell::new(line, along), Cell::new(along, line)])
}

#[test]
fn pulsars_sleep_in_a_long_advance_and_blinkers_at_any_step() {
    let pulsars = (0..9).flat_map(|i| pulsar().map(move |cell| cell + Cell::new(i % 3 * 40, i / 3 * 40)));
    let pulsars = CellSet::from_cells(pulsars, &Budget::unlimited()).unwrap();
    assert!(tiles_computed_in_second_half(&pulsars, &[24_000; 2]) < 100);
    let blinker = CellSet::from_cells((0..3).map(|x| Cell::new(x, 0)), &Budget::unlimited()).unwrap();
    for step in 1..=64 {
        assert_eq!(tiles_computed_in_second_half(&blinker, &[step; 8]), 0, "{step}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn tiles_equals_cells_under_repeated_and_changing_steps(
        case in case(150),
        steps in proptest::collection::vec((prop_oneof![4 => 1..30u64, 1 => 30..300u64], 1..6usize), 4..10),
    ) {
        let (rule, world) = (Rule::LIFE, case.world);
        let beside = case.cells.first().filter(|_| world == World::PLANE).map(|&cell| cell + Cell::new(45, 20));
        let pulsar = beside.into_iter().flat_map(|middle| pulsar().map(move |cell| cell + middle));
        let advances = steps.into_iter().flat_map(|(step, times)| vec![step; times]).collect();
        let case = Case { rule, world, cells: pulsar.chain(case.cells).collect(), advances };
        assert_equals_cells(&case, &mut tiles_at_every_level(&case));
    }
}

#[test]
fn a_glider_leaves_no_tiles_behind() {
    let budget = Budget::alone(256 << 10, 1);
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Cell::new(x, y));
    let seed = CellSet::from_cells(glider, &budget).unwrap();
    // On the plane the glider would count as an escaped ship, and need no tiles at all.
    let torus = World::torus_of(Size::new(1 << 20, 1 << 20));
    let mut engine = Tiles::new(&seed, &Lifelike::LIFE, torus, Level::new(), &budget).unwrap();
    engine.advance(200_000).unwrap();
    assert_eq!(engine.state().bounds(), Some(Rect::new(50_000, 50_000, 3, 3)));
}
