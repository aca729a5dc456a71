//! Runs that are too long for `cells`. They are compared with tiles alone, or with a calculated result.

use super::*;
use crate::{budget::MIB, error::Code, life::MAX_COORDINATE};

const GLIDER: [Cell; 5] =
    [Cell::new(1, 0), Cell::new(2, 1), Cell::new(0, 2), Cell::new(1, 2), Cell::new(2, 2)];

fn run_auto(seed: &dyn State, world: World, generations: u64, budget: &Budget) -> Box<dyn Engine> {
    let config = EngineConfig { kind: EngineKind::Auto, rule: Rule::LIFE, world, horizon: generations };
    let mut engine = start(config, seed, budget).unwrap();
    engine.advance(generations).unwrap();
    engine
}

/// The result of bit tiles alone, with no search for a cycle and no switch of engines.
fn run_tiles(seed: &dyn State, world: World, generations: u64) -> Vec<(Cell, u8)> {
    let mut tiles = Tiles::new(seed, &Lifelike::LIFE, world, Level::new(), &Budget::unlimited()).unwrap();
    tiles.advance(generations).unwrap();
    live(tiles.state())
}

fn square_soup(side: i64, random_seed: u64) -> CellSet {
    soup(Size::new(side, side), 0.4, random_seed, &Budget::unlimited()).unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn skipping_cycles_changes_nothing(case in case(60), more in 0..5000u64) {
        let (world, rule) = (World::torus_of(case.world.size().unwrap_or(Size::new(60, 60))), case.rule);
        let world = if case.world == World::PLANE { world } else { case.world };
        let budget = Budget::unlimited();
        let seed = CellSet::from_cells(case.cells.iter().filter_map(|&cell| world.locate(cell)), &budget).unwrap();
        let mut skipping = start(EngineConfig { kind: EngineKind::Auto, rule: rule.clone(), world, horizon: 0 }, &seed, &budget).unwrap();
        let mut stepping = Tiles::new(&seed, rule.as_two_state().unwrap(), world, Level::new(), &budget).unwrap();
        for generations in [5000 + more, 1, more] {
            skipping.advance(generations).and(stepping.advance(generations)).unwrap();
            prop_assert_eq!(live(skipping.state()), live(stepping.state()));
        }
    }
}

#[test]
fn a_lone_glider_laps_a_huge_torus_at_once() {
    let budget = Budget::unlimited();
    for size in
        [Size::new(7, 5), Size::new(1_000_003, 999_983), Size::new(MAX_COORDINATE, MAX_COORDINATE / 7)]
    {
        let (world, generations) = (World::torus_of(size), MAX_COORDINATE - 8);
        let glider_at = |x: i64| {
            CellSet::from_cells(GLIDER.map(|cell| world.locate(cell + Cell::new(x, x)).unwrap()), &budget)
        };
        let engine = run_auto(&glider_at(-1).unwrap(), world, generations as u64, &budget);
        assert_eq!(live(engine.state()), live(&glider_at(generations / 4 - 1).unwrap()));
    }
}

#[test]
fn a_soup_on_a_torus_reaches_ten_to_the_fifteenth() {
    let (seed, world) = (square_soup(100, 1), World::torus_of(Size::new(100, 100)));
    // 1,200 is a multiple of a glider's lap and of the common periods, and 10^15 is 400 modulo it.
    let expected = run_tiles(&seed, world, 30 * 1200 + 400);
    assert_eq!(expected, run_tiles(&seed, world, 31 * 1200 + 400));
    assert_eq!(live(run_auto(&seed, world, 10u64.pow(15), &Budget::unlimited()).state()), expected);
}

#[test]
fn large_worlds_run_on_the_plane_until_their_edges_matter() {
    let (budget, size) = (Budget::unlimited(), Size::new(70_001, 66_000));
    let r_pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)].map(|(x, y)| Cell::new(x, y));
    let torus = World::torus_of(size);
    for (world, corner) in
        [(torus, Cell::new(-1, -1)), (torus, size.half()), (World::box_of(size), size.half())]
    {
        let seed = CellSet::from_cells(r_pentomino.map(|cell| world.locate(cell + corner).unwrap()), &budget)
            .unwrap();
        assert_eq!(live(run_auto(&seed, world, 300_000, &budget).state()), run_tiles(&seed, world, 300_000));
    }
    let huge = World::torus_of(Size::new(MAX_COORDINATE, MAX_COORDINATE));
    let seed = CellSet::from_cells(r_pentomino, &budget).unwrap();
    assert_eq!(run_auto(&seed, huge, 10u64.pow(15), &budget).state().population(), 116);
}

#[test]
fn a_cycle_is_found_however_much_room_it_has() {
    let budget = Budget::unlimited();
    let named = |name| crate::catalog::find(name).unwrap().read(&budget).unwrap().cells;
    for side in [40_000, 100_000, 10i64.pow(15)] {
        let size = Size::new(side, side);
        let (torus, walled) = (World::torus_of(size), World::box_of(size));
        for (name, world, corner) in [
            ("blinker", torus, size.half()),
            ("block", walled, size.half()),
            ("pulsar", walled, size.half()),
            ("pentadecathlon", torus, Cell::new(-3, -1)),
            ("copperhead", torus, size.half()),
            ("loafer", torus, Cell::new(-3, -1)),
        ] {
            // All their periods divide 210.
            let (seed, periods) = (named(name), 10i64.pow(18) / 210);
            let mut plane = run_auto(&*seed, World::PLANE, 210, &budget);
            let drift = plane.state().bounds().unwrap().corner() - seed.bounds().unwrap().corner();
            plane.advance(7).unwrap();
            let moved = corner + Cell::new(drift.x * (periods - 1), drift.y * (periods - 1));
            let far = run_auto(
                &world.wrapped(&*seed, corner, &budget).unwrap(),
                world,
                210 * periods as u64 + 7,
                &budget,
            );
            assert_eq!(
                live(far.state()),
                live(&world.wrapped(plane.state(), moved, &budget).unwrap()),
                "{name} in a {world}"
            );
        }
    }
}

/// A cost model in which HashLife's cost does not depend on the length of a step, as on a regular pattern.
fn hashlife_is_faster(engine: EngineKind, generations: u64) -> f64 {
    if engine == EngineKind::Hashlife { 1e-3 } else { 1e-5 * generations as f64 }
}

/// A cost model in which HashLife is four times as slow as tiles, as on chaos.
fn hashlife_is_slower(engine: EngineKind, generations: u64) -> f64 {
    generations as f64 * if engine == EngineKind::Hashlife { 4e-5 } else { 1e-5 }
}

/// The engines that `auto` is on at the start and after each advance, without repeats. A cost model replaces the
/// clock, so the answer does not depend on the machine's speed.
fn engines_used(seed: &dyn State, advances: &[u64], model: fn(EngineKind, u64) -> f64) -> Vec<EngineKind> {
    let auto = Auto::new(seed, &Rule::LIFE, World::PLANE, advances.iter().sum(), &Budget::unlimited());
    let mut auto = auto.unwrap().with_cost_model(model);
    let mut engines = vec![auto.kind()];
    for &generations in advances {
        auto.advance(generations).unwrap();
        engines.push(auto.kind());
    }
    engines.dedup();
    engines
}

#[test]
fn auto_starts_on_hashlife_only_if_the_seed_is_structured() {
    let budget = Budget::unlimited();
    let (unit, corners) = (square_soup(20, 1), (0..32 * 32).map(|i| Cell::new(i % 32 * 128, i / 32 * 128)));
    let copies = corners.flat_map(|corner| unit.cells().map(move |cell| cell + corner));
    let copies = CellSet::from_cells(copies, &budget).unwrap();
    assert_eq!(engines_used(&copies, &[1024], hashlife_is_faster), [EngineKind::Hashlife]);

    let spread = (0..300).flat_map(|i| GLIDER.map(|cell| cell + Cell::new(i % 20 * 201, i / 20 * 203)));
    let spread = CellSet::from_cells(spread, &budget).unwrap();
    assert_eq!(engines_used(&spread, &[1024], hashlife_is_faster), [EngineKind::Hashlife]);

    // The run is too short to pay for a trial, so a soup stays on tiles even though HashLife would win one.
    let chaos = square_soup(600, 2);
    let tree = crate::quadtree::Tree::compact_copy(&chaos, &budget).unwrap();
    assert_eq!(engines_used(&chaos, &[1024], hashlife_is_faster), [EngineKind::Tiles]);
    assert_eq!(engines_used(&tree, &[1024], hashlife_is_faster), [EngineKind::Tiles]);
}

#[test]
fn auto_switches_a_settled_soup_to_hashlife() {
    let (seed, budget) = (square_soup(64, 2), Budget::unlimited());
    assert_eq!(
        live(run_auto(&seed, World::PLANE, 100_003, &budget).state()),
        run_tiles(&seed, World::PLANE, 100_003)
    );
    assert_eq!(
        engines_used(&seed, &[1 << 50], hashlife_is_faster),
        [EngineKind::Tiles, EngineKind::Hashlife]
    );
}

#[test]
fn auto_tries_hashlife_in_a_short_run_if_few_cells_keep_tiles_busy() {
    let glider = CellSet::from_cells(GLIDER, &Budget::unlimited()).unwrap();
    let slow_tiles =
        |engine, generations| if engine == EngineKind::Tiles { 1e-3 * generations as f64 } else { 1e-4 };
    assert_eq!(engines_used(&glider, &[2000], slow_tiles), [EngineKind::Tiles, EngineKind::Hashlife]);
}

#[test]
fn auto_returns_to_tiles_after_a_failed_trial() {
    let engines = engines_used(&square_soup(64, 2), &[1000; 100], hashlife_is_slower);
    assert!(
        engines.starts_with(&[EngineKind::Tiles, EngineKind::Hashlife, EngineKind::Tiles]),
        "{engines:?}"
    );
}

#[test]
fn hashlife_collects_garbage_within_its_limit() {
    let seed = square_soup(300, 3);
    let run = |limit| {
        let mut engine = HashLife::new(&seed, &Rule::LIFE, Level::new(), &Budget::alone(limit, 1))?;
        engine.advance(3001).map(|()| live(engine.state()))
    };
    assert_eq!(run(MIB / 4).unwrap(), run_tiles(&seed, World::PLANE, 3001));
    assert_eq!(run(40 << 10).unwrap_err().code(), Code::MemoryLimit);
}

#[test]
fn a_time_limit_mentions_memory_only_if_that_was_short() {
    let message = |limit| {
        let budget = Budget::alone(limit, 1);
        let mut engine = HashLife::new(&square_soup(300, 3), &Rule::LIFE, Level::new(), &budget).unwrap();
        engine.advance(3001).unwrap();
        budget.start_clock(Some(std::time::Duration::ZERO));
        let error = engine.advance(3001).unwrap_err();
        assert_eq!(error.code(), Code::TimeLimit);
        error.to_string()
    };
    assert!(message(MIB / 4).contains("lack of memory"));
    assert!(!message(256 * MIB).contains("memory"));
}

#[test]
fn hashlife_takes_more_step_sizes_than_it_keeps_memos_for() {
    let seed = square_soup(20, 4);
    let mut engine = HashLife::new(&seed, &Rule::LIFE, Level::new(), &Budget::unlimited()).unwrap();
    (1..=300).try_for_each(|generations| engine.advance(generations)).unwrap();
    assert_eq!(live(engine.state()), run_tiles(&seed, World::PLANE, 150 * 301));
}

#[test]
fn an_abandoned_step_leaves_the_memo_correct() {
    let seed = square_soup(200, 5);
    let mut engine = HashLife::new(&seed, &Rule::LIFE, Level::new(), &Budget::unlimited()).unwrap();
    // Each attempt ends when it first reads the clock, and the next resumes from the memoized results.
    let attempts = (1..).find(|_| engine.advance_by_some(500, std::time::Duration::ZERO).unwrap() == 500);
    assert!(attempts > Some(2));
    assert_eq!(live(engine.state()), run_tiles(&seed, World::PLANE, 500));
}

#[test]
fn a_collection_keeps_what_the_memo_uses_most() {
    let seed = crate::catalog::find("gosper-glider-gun").unwrap().read(&Budget::unlimited()).unwrap().cells;
    let squares_after = |collect: fn(&mut HashLife) -> Result<()>| {
        let mut engine =
            HashLife::new(&*seed, &Rule::LIFE, Level::new(), &Budget::alone(64 * MIB, 1)).unwrap();
        engine.advance(15 << 10).and_then(|()| collect(&mut engine)).unwrap();
        let before = engine.squares_computed();
        engine.advance(15 << 10).unwrap();
        engine.squares_computed() - before
    };
    assert!(3 * squares_after(HashLife::collect_keeping_memos) < squares_after(HashLife::collect));
}
