mod families;
mod finite;

use super::{report::Report, *};
use crate::{
    budget::MIB,
    catalog,
    engine::{self, EngineConfig, EngineKind},
    life::{Cell, CellSet, Orientation, Rect, Size, soup},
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
    report(seed, &Rule::LIFE, World::PLANE, 100_000)
}

fn report(seed: &dyn State, rule: &Rule, world: World, generations: u64) -> Report {
    analyze(
        seed,
        (rule, world),
        generations,
        Depth::Everything,
        &mut KnownClusters::default(),
        &Budget::unlimited(),
    )
    .unwrap()
}

fn counts(tallies: &[Tally]) -> Vec<(&'static str, u64)> {
    tallies.iter().map(|tally| (tally.name.unwrap(), tally.count)).collect()
}

fn advanced(seed: &dyn State, rule: &Rule, world: World, generations: u64) -> Box<dyn engine::Engine> {
    let config = EngineConfig { kind: EngineKind::Auto, rule: rule.clone(), world, horizon: generations };
    let mut engine = engine::start(config, seed, &Budget::unlimited()).unwrap();
    engine.advance(generations).unwrap();
    engine
}

fn fate_of(cells: Vec<Cell>, world: World, generations: u64, effort: u64) -> Fate {
    fate(&pattern(cells), &Rule::LIFE, world, generations, effort, &Budget::unlimited()).unwrap()
}

#[test]
fn every_catalog_entry_is_what_it_says() {
    let has_fate = |entry: &&catalog::CatalogEntry| !matches!(entry.kind, "growth" | "reflector");
    for entry in catalog::entries().iter().filter(|entry| entry.rule.is_none()).filter(has_fate) {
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
        let config =
            EngineConfig { kind: EngineKind::Cells, rule: Rule::LIFE, world: World::PLANE, horizon: 0 };
        let mut engine = engine::start(config, &turned, &Budget::unlimited()).unwrap();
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
    let counts = counts(&on_plane(&pattern(cells)).census);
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
    let analysis = report(&ring, &Rule::LIFE, World::torus_of(world), 100);
    assert_eq!((analysis.fate.period, analysis.apgcode), (4, None));
}

#[test]
fn every_named_object_has_its_name_and_its_apgcode() {
    for entry in catalog::objects() {
        let apgcode = &entry.text;
        let Report { fate, name, apgcode: found, .. } = on_plane(&pattern(named(entry.name)));
        assert_eq!((name, found.as_deref(), fate.settles_at), (Some(entry.name), Some(*apgcode), 0));
        assert_eq!((fate.kind.into(), fate.period), (entry.kind, entry.period.unwrap_or(1).into()));
    }
}

#[test]
fn a_gun_may_have_a_stream_in_each_direction_and_strays_between_them() {
    let gun = placed("gosper-glider-gun", 30, 30);
    let guns = Orientation::all().take(4).flat_map(|mirror| gun.iter().map(move |&cell| mirror.apply(cell)));
    let Report { fate, emits, .. } = on_plane(&pattern(guns.chain(placed("lwss", -200, 0)).collect()));
    assert_eq!(
        (fate.kind, fate.settles_at, fate.period, counts(&emits)),
        (Kind::Gun, 0, 30, vec![("glider", 4)])
    );
}

#[test]
fn the_glider_producing_switch_engine_leaves_its_famous_trail() {
    // Doug Petrie's time bomb.
    let rle = "x = 15, y = 6\nbo11b2o$obo4bo6bo$7bo4bo$2bo2bo3bo2bo$2b2o6bo$3bo!";
    let seed = crate::format::read_rle(rle, &Budget::unlimited()).unwrap().cells;
    let Report { fate, emits, .. } = on_plane(&*seed);
    assert_eq!((fate.kind, fate.period, fate.displacement.x.abs()), (Kind::Puffer, 384, 32));
    let expected =
        [("blinker", 4), ("block", 3), ("beehive", 2), ("glider", 1), ("boat", 1), ("ship", 1), ("loaf", 1)];
    assert_eq!(counts(&emits), expected);
}

#[test]
fn a_stream_that_will_meet_another_far_away_is_no_gun_yet() {
    let gun = placed("gosper-glider-gun", -9000, 0);
    let both = gun.iter().flat_map(|&cell| [cell, Cell::new(-cell.x, cell.y)]).collect();
    assert_eq!(fate_of(both, World::PLANE, 2000, u64::MAX).kind, Kind::Unknown);
}

/// These rules have puffers among their soups.
#[test]
fn what_is_proven_still_holds_a_billion_periods_later() {
    let mut proven = 0;
    for (rule, random_seed) in
        ["B368/S245", "B2e3ai4ar/S23"].into_iter().flat_map(|rule| (0..600).map(move |seed| (rule, seed)))
    {
        let (rule, budget) = (rule.parse().unwrap(), Budget::unlimited());
        let seed = soup(Size::new(8, 8), 0.5, random_seed, &budget).unwrap();
        let fate = fate(&seed, &rule, World::PLANE, 2000, 20_000_000, &budget).unwrap();
        if matches!(fate.kind, Kind::Gun | Kind::Puffer) {
            // A multiple of the periods of any debris.
            let span = fate.period * 840;
            let [first, second, far] = [0, 1, 1 << 30].map(|spans| {
                advanced(&seed, &rule, World::PLANE, fate.settles_at + spans * span).state().population()
            });
            assert!(second > first && far == first + ((second - first) << 30), "{rule} {random_seed}");
            proven += 1;
        }
    }
    assert!(proven >= 10, "{proven}");
}

#[test]
fn a_long_odd_period_is_found_though_the_population_hides_it() {
    let world = World::torus_of(Size::new(101, 101));
    let fate = fate_of([named("glider"), placed("block", 60, 10)].concat(), world, 100_000, u64::MAX);
    assert_eq!((fate.kind, fate.settles_at, fate.period), (Kind::Oscillator, 0, 404));
    // Two ships pass each other at the speed of light.
    let photon = |y| [Cell::new(0, y), Cell::new(3, y), Cell::new(1, y + 1), Cell::new(2, y + 1)];
    let opposite = photon(0).into_iter().chain(photon(0).map(|cell| Cell::new(cell.x + 10, 1 - cell.y)));
    let fate = report(
        &pattern(opposite.collect()),
        &"B2/S".parse().unwrap(),
        World::torus_of(Size::new(20, 2003)),
        100_000,
    )
    .fate;
    assert_eq!((fate.settles_at, fate.period), (0, 2003));
}

#[test]
fn objects_have_the_figures_of_the_lexicon() {
    for (name, size, modulus, volatility) in [
        ("block", (2, 2), 1, None),
        ("blinker", (3, 3), 1, Some(0.8)),
        ("beacon", (4, 4), 2, Some(0.25)),
        ("pentadecathlon", (16, 9), 15, Some(1.0)),
        ("queen-bee-shuttle", (22, 7), 15, Some(0.96)),
        ("glider", (3, 3), 2, None),
        ("lwss", (5, 4), 2, None),
    ] {
        let features = on_plane(&pattern(named(name))).features;
        let bounds = features.bounds.unwrap();
        let rounded = features.volatility.map(|share| (share * 100.0).round() / 100.0);
        assert_eq!(
            ((bounds.width, bounds.height), features.modulus, rounded),
            (size, Some(modulus), volatility),
            "{name}"
        );
    }
}

#[test]
fn an_object_works_alike_at_both_ends_of_its_rule_range() {
    for name in ["block", "glider", "pulsar", "copperhead", "koks-galaxy"] {
        let seed = pattern(named(name));
        let Report { features, apgcode, .. } = on_plane(&seed);
        let RuleRange { min, max } = features.rule_range.unwrap();
        for rule in [&min, &max] {
            let other = report(&seed, &rule.parse().unwrap(), World::PLANE, 100);
            assert_eq!(
                (&other.apgcode, other.features.rule_range),
                (&apgcode, Some(RuleRange { min: min.clone(), max: max.clone() }))
            );
        }
    }
}

#[test]
fn growth_has_the_shape_of_its_samples() {
    use growth::{OCTAVE, Sample};
    let shape = |population: fn(f64) -> f64| {
        let generations = (7 * OCTAVE..=40 * OCTAVE).map(|step| 2f64.powf(step as f64 / OCTAVE as f64));
        let samples: Vec<_> = generations
            .map(|time| Sample { generation: time as u64, population: 900.0 + population(time) })
            .collect();
        Growth::of(&samples, true).map(|growth| (growth.shape, growth.exponent)).unwrap()
    };
    assert_eq!(shape(|time| time % 30.0), (Shape::Bounded, 0.0));
    assert_eq!(shape(|time| time / 6.0 + time % 30.0), (Shape::Linear, 1.0));
    assert_eq!(shape(|time| time * time / 4.0 + time), (Shape::Quadratic, 2.0));
    assert_eq!(shape(f64::sqrt), (Shape::Other, 0.5));
    assert_eq!(shape(|time| time * time.ln()).0, Shape::Other);
    assert_eq!(shape(|time| time - 21f64.powf(time.log(21.0).floor())).0, Shape::Sawtooth);
}

#[test]
fn a_last_spark_does_not_join_two_objects() {
    let seed = soup(Size::new(16, 16), 0.5, 157_924, &Budget::unlimited()).unwrap();
    assert!(counts(&on_plane(&seed).census).contains(&("pond", 1)));
}

#[test]
fn a_hexagonal_soup_has_the_same_census_in_all_twelve_orientations() {
    let rule: Rule = "B2/S34H".parse().unwrap();
    assert_eq!(rule.orientations().len(), 12);
    for random_seed in 0..40 {
        let seed = soup(Size::new(16, 16), 0.5, random_seed, &Budget::unlimited()).unwrap();
        let census = |orientation: Orientation| {
            let turned = pattern(seed.cells().map(|cell| orientation.apply(cell)).collect());
            report(&turned, &rule, World::PLANE, 1000).census
        };
        let censuses: Vec<_> = Orientation::hexagonal().map(census).collect();
        assert!(censuses.iter().all(|census| *census == censuses[0]), "{random_seed}");
    }
    let diagonal = pattern(vec![Cell::new(0, 0), Cell::new(1, 1)]);
    assert_eq!(report(&diagonal, &rule, World::PLANE, 10).apgcode.as_deref(), Some("xp2_3"));
}

#[test]
fn a_rake_emits_its_ships_though_they_are_eaten() {
    let seed = pattern([(1, 0), (0, 1), (1, 1), (0, 2), (1, 2), (3, 2)].map(Cell::from).into());
    let Report { fate, emits, .. } = report(&seed, &"B2ac3i/S1c".parse().unwrap(), World::PLANE, 1000);
    let expected = Tally { apgcode: Some("xq4_15".into()), name: None, count: 1 };
    assert_eq!((fate.kind, fate.period, emits), (Kind::Puffer, 4, vec![expected]));
}

#[test]
fn a_lookahead_gets_equally_far_in_any_memory() {
    let seed = soup(Size::new(200, 200), 0.4, 1, &Budget::unlimited()).unwrap();
    let steps = |memory: usize| -> Result<usize> {
        let mut lookahead = Lookahead::new(&seed, &Rule::LIFE, 30_000, &Budget::alone(memory, 1))?;
        let mut steps = 0;
        while lookahead.go_to(64 * (steps as u64 + 1))?.is_some() {
            steps += 1;
        }
        Ok(steps)
    };
    let with_plenty = steps(1024 * MIB).unwrap();
    assert!(with_plenty > 10, "{with_plenty}");
    assert_eq!(steps(2 * MIB).unwrap(), with_plenty);
    assert!(steps(MIB / 64).unwrap_err().is_out_of_memory());
}

#[test]
fn a_lookahead_stops_soon_after_a_late_explosion() {
    // Two ships fly at each other for 5,000 generations, under a rule in which nearly everything explodes.
    let ship = [(0, 0), (3, 0), (1, 1), (2, 1)].map(Cell::from);
    let seed =
        pattern(ship.into_iter().flat_map(|cell| [cell, Cell::new(cell.x + 1, 10_000 - cell.y)]).collect());
    let mut lookahead =
        Lookahead::new(&seed, &"B2/S".parse().unwrap(), 20_000, &Budget::unlimited()).unwrap();
    let steps = (1..100).take_while(|step| lookahead.go_to(64 * step).unwrap().is_some()).count();
    assert!((5000..6000).contains(&(64 * steps)), "{steps}");
}
