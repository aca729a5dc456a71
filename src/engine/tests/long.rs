//! Compares the engines with `cells` in runs that are long or large enough for switches, garbage collection and
//! threads.

use proptest::{collection::vec, sample::select};

use super::*;

/// These rules cover every kind of logic in the kernel, and none of them explodes.
const STABLE_RULES: [&str; 5] = ["Life", "HighLife", "tlife", "B2-a/S12", "B2/S34H"];

/// A few soups, near enough for the ships of one to hit another.
fn long_case() -> impl Strategy<Value = Case> {
    let patches = vec((-90..90i64, -90..90i64, any::<u64>()), 2..5);
    let advances = vec(prop_oneof![1..10u64, 100..700u64, Just(512)], 8..12);
    (select(&STABLE_RULES), patches, advances).prop_map(|(rule, patches, advances)| {
        let patch = |(x, y, random_seed)| {
            let cells = soup(Size::new(24, 24), 0.4, random_seed, &Budget::unlimited()).unwrap();
            cells.cells().map(|cell| cell + Cell::new(x, y)).collect::<Vec<_>>()
        };
        let cells = patches.into_iter().flat_map(patch).collect();
        Case { rule: rule.parse().unwrap(), world: World::PLANE, cells, advances }
    })
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn long_runs_survive_switches_and_garbage_collection(case in long_case()) {
        let (seed, ample) = (case.seed(), Budget::unlimited());
        // This is a fraction of what the memo would take, so that steps are also abandoned to collect garbage.
        let tight = |threads| Budget::alone((160 << 10) * threads, threads);
        let hashlife = |budget: &Budget| HashLife::new(&seed, &case.rule, Level::new(), budget).unwrap();
        let auto = |horizon, budget: &Budget| Auto::new(&seed, &case.rule, case.world, horizon, budget).unwrap();
        assert_equals_cells(&case, &mut [
            Box::new(hashlife(&ample)),
            Box::new(hashlife(&Budget::alone(usize::MAX, 5))),
            Box::new(hashlife(&tight(1))),
            Box::new(hashlife(&tight(3))),
            Box::new(Disturbed(hashlife(&ample), |engine| engine.collect_keeping_memos().unwrap())),
            Box::new(Disturbed(hashlife(&ample), |engine| engine.collect().unwrap())),
            Box::new(Disturbed(auto(0, &ample), Auto::switch)),
            // A far horizon makes `auto` switch engines by itself.
            Box::new(auto(1 << 40, &ample)),
        ]);
    }
}

#[test]
fn threads_change_nothing() {
    // Enough tiles for seven threads, and a last tile that is short.
    let size = Size::new(790, 770);
    let cells: Vec<_> = soup(size, 0.12, 1, &Budget::unlimited()).unwrap().cells().collect();
    for (rule, world) in
        [("Life", World::PLANE), ("HighLife", World::torus_of(size)), ("tlife", World::box_of(size))]
    {
        let case =
            Case { rule: rule.parse().unwrap(), world, cells: cells.clone(), advances: vec![16, 1, 23] };
        let tiles = |threads| {
            Tiles::new(
                &case.seed(),
                case.rule.as_two_state().unwrap(),
                world,
                Level::new(),
                &Budget::alone(usize::MAX, threads),
            )
        };
        assert_equals_cells(&case, &mut [2, 3, 7].map(|threads| Box::new(tiles(threads).unwrap()) as _));
    }
}

#[test]
fn hashlife_is_the_same_on_any_number_of_threads() {
    let cells: Vec<_> = soup(Size::new(420, 400), 0.3, 2, &Budget::unlimited()).unwrap().cells().collect();
    for (rule, advances) in [("Life", vec![128, 1, 75]), ("B017/S01", vec![33, 16]), ("/2/3", vec![9, 4])] {
        let case = Case { rule: rule.parse().unwrap(), world: World::PLANE, cells: cells.clone(), advances };
        let hashlife = |(memory, threads)| {
            let budget = Budget::alone(memory, threads);
            Box::new(HashLife::new(&case.seed(), &case.rule, Level::new(), &budget).unwrap()) as _
        };
        let budgets = [(usize::MAX, 1), (usize::MAX, 2), (usize::MAX, 16), (6 << 20, 4)];
        assert_equals_cells(&case, &mut budgets.map(hashlife));
    }
}
