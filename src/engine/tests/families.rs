//! Compares the engines with `cells` for the other rules and worlds: B0, more states, longer ranges and twisted
//! edges.

use proptest::{collection::vec, sample::select};

use super::*;
use crate::life::{MAX_COORDINATE, set_bits};

fn digits(set: u16, capacity: u32) -> String {
    set_bits(set.into()).filter(|&count| count <= capacity).map(|count| count.to_string()).collect()
}

fn of_range_one() -> impl Strategy<Value = String> {
    let neighborhoods = select(&[("", 8), ("V", 4), ("H", 6)]);
    let by_counts = (any::<[u16; 2]>(), neighborhoods, select(&[2, 2, 2, 3, 4, 25, 256])).prop_map(
        |([birth, survival], (suffix, capacity), states)| {
            let birth = if states == 2 { birth | 1 } else { birth & !1 };
            format!("{}/{}/{states}{suffix}", digits(survival, capacity), digits(birth, capacity))
        },
    );
    let known = [
        "Life",
        "/2/3",
        "B2-a3/S12e/C5",
        "W110",
        "B2o3m/S2-pH",
        "WireWorld",
        "Langtons-Ant",
        "LangtonsAnt_LLRLRRLRRLLL",
    ];
    prop_oneof![by_counts, select(known.to_vec()).prop_map(String::from)]
}

fn ranged() -> impl Strategy<Value = String> {
    let shapes = select("M N C 2 B D + X * # H A 3 G".split(' ').collect::<Vec<_>>());
    let by_shape =
        (2..6, select(&[2, 2, 5]), shapes, 0..4, 0..3).prop_map(|(range, states, shape, birth, survival)| {
            let birth = if states == 2 { birth } else { birth + 1 };
            format!("R{range},C{states},S{survival}-{},6,B{birth}-{},N{shape}", survival + 2, birth + 1)
        });
    let known = [
        "R3,C0,M1,S14..23,B14..18,NM",
        "R8,C0,M0,S30..289,B20..40,NM",
        "R2,C2,S2-4,6,B4-7,N@891891",
        "R1,C3,S2-4,B3,5,NW121a0a121,021",
        "R1,C2,S2-40,B20-90,NW111213818283010203",
    ];
    prop_oneof![3 => by_shape, 1 => select(known.to_vec()).prop_map(String::from)]
}

fn world(kinds: &'static [&'static str]) -> impl Strategy<Value = World> {
    let side = || select(vec![1, 2, 3, 8, 20, 63, 64, 65, 130, MAX_COORDINATE]);
    (select(kinds), side(), side()).prop_map(|(kind, width, height)| {
        kind.replace('w', &width.to_string()).replace('h', &height.to_string()).parse().unwrap()
    })
}

const STRAIGHT: &[&str] = &["P0,0", "Tw,h", "Pw,h", "Tw,0", "T0,h", "Pw,0", "P0,h"];
const ANY: &[&str] = &[
    "P0,0", "P0,0", "Tw,h", "Pw,h", "Tw,0", "P0,h", "Tw+5,h", "Tw,h-2", "Kw*,h", "Kw,h*", "Kw*+1,h",
    "Kw,h*+1", "Cw,h", "Sw",
];

/// A soup across the world's corners.
fn case_of(
    rule: impl Strategy<Value = String>,
    world: impl Strategy<Value = World>,
    longest: u64,
) -> impl Strategy<Value = Case> {
    let patch = (-14..2i64, -14..2i64, 0.1..0.7, any::<u64>());
    (rule, world, patch, vec(0..longest, 1..4)).prop_map(
        |(rule, world, (x, y, density, random_seed), advances)| {
            let patch = soup(Size::new(14, 14), density, random_seed, &Budget::unlimited()).unwrap();
            let wrapping = World::torus_of(world.sides());
            let cells = patch.cells().filter_map(|cell| wrapping.locate(cell + Cell::new(x, y))).collect();
            Case { rule: rule.parse().unwrap(), world, cells, advances }
        },
    )
}

fn started(case: &Case, kind: EngineKind) -> Box<dyn Engine> {
    let config = EngineConfig { kind, rule: case.rule.clone(), world: case.world, horizon: 0 };
    start(config, &case.seed(), &Budget::unlimited()).unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn tiles_take_every_rule_of_range_one_in_every_world(case in case_of(of_range_one(), world(ANY), 12)) {
        assert_equals_cells(&case, &mut tiles_at_every_level(&case));
    }

    #[test]
    fn hashlife_takes_every_rule_of_range_one(case in case_of(of_range_one(), Just(World::PLANE), 14)) {
        let (seed, budget) = (case.seed(), Budget::unlimited());
        let hashlife = || HashLife::new(&seed, &case.rule, Level::new(), &budget).unwrap();
        assert_equals_cells(&case, &mut [
            Box::new(hashlife()),
            Box::new(Disturbed(hashlife(), |engine| engine.collect().unwrap())),
            Box::new(Disturbed(Auto::new(&seed, &case.rule, case.world, 0, &budget).unwrap(), Auto::switch)),
        ]);
    }

    #[test]
    fn running_sums_equal_counting(case in case_of(ranged(), world(STRAIGHT), 3)) {
        assert_equals_cells(&case, &mut tiles_at_every_level(&case));
    }

    #[test]
    fn both_variants_of_cells_agree(case in case(70)) {
        let any = cells::GeneralCells::new(&case.seed(), &case.rule, case.world, &Budget::unlimited()).unwrap();
        assert_equals_cells(&Case { advances: vec![3], ..case }, &mut [Box::new(any)]);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn sleep_and_cycles_change_nothing(
        case in case_of(of_range_one(), select(&["K6*,5", "C5,4", "S5", "T6+1,4", "T7,5", "P6,6"]).prop_map(|world| world.parse().unwrap()), 900),
    ) {
        assert_equals_cells(&case, &mut [started(&case, EngineKind::Auto)]);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The runs are long enough for tiles to fall asleep, and to be woken across a seam.
    #[test]
    fn sleeping_tiles_wake_across_seams(
        case in case_of(select(&["Life", "tlife", "B2/S34H", "12/34/3", "345/34/6"]).prop_map(String::from), world(ANY), 300),
    ) {
        assert_equals_cells(&case, &mut tiles_at_every_level(&case));
    }
}

#[test]
fn threads_change_nothing_under_other_rules() {
    let cells: Vec<_> = soup(Size::new(440, 440), 0.3, 1, &Budget::unlimited()).unwrap().cells().collect();
    for (rule, world, generations) in
        [("345/2/4", "S440", 9), ("WireWorld", "K440*,440", 2), ("R2,C3,S5-9,B6-8,NC", "T440,440", 1)]
    {
        let (rule, world) = (rule.parse().unwrap(), world.parse().unwrap());
        let case = Case { rule, world, cells: cells.clone(), advances: vec![generations] };
        let universe = Universe { rule: &case.rule, world };
        let tiles =
            |threads| universe.start_tiles(&case.seed(), &Budget::alone(usize::MAX, threads)).unwrap();
        assert_equals_cells(&case, &mut [2, 7].map(tiles));
    }
}

#[test]
fn the_longest_range_sees_exactly_its_neighborhood() {
    for (shape, neighbors) in
        [("M", 1001 * 1001 - 1), ("N", 2 * 500 * 501), ("X", 4 * 500), ("H", 3 * 500 * 501)]
    {
        let rule = format!("R500,C2,S,B1,N{shape}").parse().unwrap();
        let mut engine = started(
            &Case { rule, world: World::PLANE, cells: vec![Cell::new(7, -9)], advances: vec![] },
            EngineKind::Auto,
        );
        engine.advance(1).unwrap();
        assert_eq!(
            (engine.state().population(), engine.state().bounds()),
            (neighbors, Some(Rect::new(-493, -509, 1001, 1001)))
        );
    }
}

#[test]
fn ships_go_far_in_tubes_and_under_a_long_range() {
    let budget = Budget::unlimited();
    for (name, rule, world) in [("lightweight-spaceship", "Life", "T0,9"), ("bosco-bug", "Bosco", "P0,0")] {
        let entry = crate::catalog::find(name).unwrap();
        let (seed, period) = (entry.read(&budget).unwrap().cells, u64::from(entry.period.unwrap()));
        let corner_after = |generations| {
            let config = EngineConfig {
                kind: EngineKind::Auto,
                rule: rule.parse().unwrap(),
                world: world.parse().unwrap(),
                horizon: 0,
            };
            let mut engine = start(config, &*seed, &budget).unwrap();
            engine.advance(generations).unwrap();
            engine.state().bounds().unwrap().corner()
        };
        let (Cell { x, y }, periods) = (corner_after(period), 10i64.pow(14));
        assert_eq!(corner_after(period * periods as u64), Cell::new(x * periods, y * periods));
    }
}
