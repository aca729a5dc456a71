use super::{report::Report, *};
use crate::{
    catalog,
    engine::{self, EngineKind, Recipe},
    life::{Cell, CellSet, Rect, Size},
};

fn named(name: &str) -> Vec<Cell> {
    let budget = Budget::unlimited();
    CellSet::of(&*catalog::find(name).unwrap().read(&budget).unwrap().cells, &budget)
        .unwrap()
        .cells()
        .collect()
}

fn placed(name: &str, x: i64, y: i64) -> Vec<Cell> {
    named(name).into_iter().map(|cell| cell + Cell::new(x, y)).collect()
}

fn pattern(cells: Vec<Cell>) -> CellSet {
    CellSet::from_cells(cells, &Budget::unlimited()).unwrap()
}

fn on_plane(seed: &dyn State) -> Report {
    analyze(seed, &Rule::LIFE, World::PLANE, 100_000, &Budget::unlimited()).unwrap()
}

fn fate_of(cells: Vec<Cell>, world: World, generations: u64, effort: u64) -> Fate {
    fate(&pattern(cells), &Rule::LIFE, world, generations, effort, &Budget::unlimited()).unwrap()
}

#[test]
fn every_catalog_entry_is_what_it_says() {
    for entry in catalog::entries().iter().filter(|entry| entry.rule.is_none()) {
        let Report { fate, name, .. } = on_plane(&pattern(named(entry.name)));
        assert_eq!(name, Some(entry.name), "{fate:?}");
        if let Some(lifespan) = entry.lifespan {
            assert!(matches!(fate.kind, Kind::Ash | Kind::Extinct), "{}", entry.name);
            assert_eq!(fate.settles_at, u64::from(lifespan), "{}", entry.name);
        } else {
            let kind = if entry.kind == "circuit" { "oscillator" } else { entry.kind };
            let expected = (kind, u64::from(entry.period.unwrap_or(1)));
            assert_eq!((fate.kind.into(), fate.period), expected, "{}", entry.name);
        }
    }
}

#[test]
fn a_turned_and_advanced_pattern_keeps_its_name() {
    for name in ["glider", "lwss", "pulsar", "eater", "copperhead", "gosper-glider-gun", "blinker-puffer"] {
        let turned = pattern(named(name).into_iter().map(|Cell { x, y }| Cell::new(70 - y, x)).collect());
        let recipe = Recipe { kind: EngineKind::Cells, rule: Rule::LIFE, world: World::PLANE, horizon: 0 };
        let mut engine = engine::start(recipe, &turned, &Budget::unlimited()).unwrap();
        for _ in 0..3 {
            engine.advance(17).unwrap();
            assert_eq!(on_plane(engine.state()).name, Some(name));
        }
    }
}

#[test]
fn the_core_of_a_gun_leaves_out_its_stream() {
    let fate = fate_of(named("gosper-glider-gun"), World::PLANE, 30_000, 30_000_000);
    let core = fate.core.unwrap();
    assert_eq!((fate.kind, fate.settles_at, fate.period), (Kind::Gun, 0, 30));
    assert!(core.encloses(Rect::new(0, 0, 36, 9)) && core.width == 36 && core.height < 14, "{core:?}");
}

#[test]
fn a_stream_that_will_hit_something_is_no_gun() {
    let eater = named("gun-and-eater").into_iter().filter(|cell| cell.x >= 40 && cell.y >= 26);
    let far_eater = eater.map(|cell| cell + Cell::new(600, 600));
    let cells: Vec<_> = named("gosper-glider-gun").into_iter().chain(far_eater).collect();
    assert_eq!(fate_of(cells.clone(), World::PLANE, 500, u64::MAX).kind, Kind::Unknown);
    let fate = fate_of(cells, World::PLANE, 10_000, u64::MAX);
    assert_eq!((fate.kind, fate.period), (Kind::Oscillator, 30));
    assert!(fate.settles_at > 2400, "{fate:?}");
}

#[test]
fn a_ship_is_ash_only_if_it_misses_everything() {
    let with_block =
        |x, y| fate_of([named("glider"), placed("block", x, y)].concat(), World::PLANE, 500, u64::MAX);
    assert_eq!(with_block(5000, 5000), Fate::unknown(500));
    let Fate { kind, settles_at, core, .. } = with_block(5000, 4900);
    assert_eq!((kind, settles_at, core), (Kind::Ash, 0, Some(Rect::new(5000, 4900, 2, 2))));
}

#[test]
fn objects_are_separate_unless_they_need_each_other() {
    let spark = vec![Cell::new(-50, -50)];
    let objects =
        [("block", 0, 0), ("block", 3, 0), ("pulsar", 20, 0), ("beacon", 50, 0), ("aircraft-carrier", 70, 0)];
    let cells = objects.iter().flat_map(|&(name, x, y)| placed(name, x, y)).chain(spark).collect();
    let census = on_plane(&pattern(cells)).census.unwrap();
    let counts: Vec<_> = census.iter().map(|tally| (tally.name.unwrap(), tally.count)).collect();
    assert_eq!(counts, [("block", 2), ("beacon", 1), ("pulsar", 1), ("aircraft-carrier", 1)]);
}

#[test]
fn the_limit_is_exact() {
    for (name, kind, settles_at) in [("r-pentomino", Kind::Ash, 1103), ("diehard", Kind::Extinct, 130)] {
        let within = |limit| fate_of(named(name), World::PLANE, limit, u64::MAX);
        assert_eq!((within(settles_at).kind, within(settles_at).settles_at), (kind, settles_at));
        assert_eq!(within(settles_at - 1), Fate::unknown(settles_at - 1));
    }
}

#[test]
fn effort_ends_a_search_without_an_error() {
    assert_eq!(fate_of(named("acorn"), World::PLANE, 30_000, 30_000_000).settles_at, 5206);
    let tired = fate_of(named("acorn"), World::PLANE, 30_000, 100_000);
    assert!(tired.kind == Kind::Unknown && (1..5206).contains(&tired.settles_at), "{tired:?}");
    assert_eq!(fate_of(named("acorn"), World::PLANE, 30_000, 6), Fate::unknown(0));
}

#[test]
fn a_glider_circles_a_torus_and_crashes_in_a_box() {
    for side in [5, 8, 1000] {
        let fate = fate_of(named("glider"), World::torus_of(Size::new(side, side)), 100, u64::MAX);
        assert_eq!((fate.kind, fate.period, fate.displacement), (Kind::Spaceship, 4, Cell::new(1, 1)));
    }
    let fate = fate_of(named("glider"), World::box_of(Size::new(8, 8)), 100, u64::MAX);
    assert_eq!((fate.kind, fate.core), (Kind::StillLife, Some(Rect::new(6, 6, 2, 2))));
}

#[test]
fn an_object_with_a_shorter_period_on_the_plane_has_no_apgcode() {
    let (ring, world) = (pattern(vec![Cell::new(0, 0), Cell::new(1, 0), Cell::new(2, 0)]), Size::new(3, 10));
    let analysis = analyze(&ring, &Rule::LIFE, World::torus_of(world), 100, &Budget::unlimited()).unwrap();
    assert_eq!((analysis.fate.period, analysis.apgcode), (4, None));
}
