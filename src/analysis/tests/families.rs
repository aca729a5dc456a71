//! Objects and growth under Generations and Larger than Life rules.

use super::*;
use crate::format::{self, RuleLookup};

fn small_soup(random_seed: u64) -> CellSet {
    soup(Size::new(10, 10), 0.5, random_seed, &Budget::unlimited()).unwrap()
}

fn read(apgcode: &str, rule: &str) -> Result<CellSet> {
    let (rules, budget) =
        (RuleLookup { chosen: Some(rule.parse()?), editor_rule: None, folder: None }, Budget::unlimited());
    CellSet::of(&*format::read(apgcode, Default::default(), &rules, &budget)?.cells, &budget)
}

/// If the census is right, the state has the same number of cells as its objects have alone, at any time.
#[test]
fn ash_is_its_objects_and_each_apgcode_reads_back() {
    for text in
        ["12/34/3", "345/2/4", "23/3/3", "345/34/6", "R2,C0,M1,S5..9,B7..9,NM", "R2,C3,M1,S5..9,B7..9,NM"]
    {
        let (rule, mut ashes): (Rule, _) = (text.parse().unwrap(), 0);
        for seed in (0..25).map(small_soup) {
            if fate(&seed, &rule, World::PLANE, 400, 2_000_000, &Budget::unlimited()).unwrap().kind
                != Kind::Ash
            {
                continue;
            }
            let ash = report(&seed, &rule, World::PLANE, 400);
            let (mut period, mut means) = (1, Vec::new());
            let cells_during = |cells: &dyn State, generations: u64| -> u128 {
                let mut engine = advanced(cells, &rule, World::PLANE, 0);
                (0..generations)
                    .map(|_| engine.advance(1).map(|()| engine.state().population()).unwrap())
                    .sum()
            };
            for Tally { apgcode, count, .. } in &ash.census {
                let object = read(apgcode.as_ref().unwrap(), text).unwrap();
                let alone = report(&object, &rule, World::PLANE, 400);
                assert_eq!((&alone.apgcode, alone.fate.settles_at), (apgcode, 0), "{text}");
                period = crate::math::lcm(period, alone.fate.period);
                means.push((object, u128::from(*count)));
            }
            let expected: u128 =
                means.iter().map(|(object, count)| count * cells_during(object, period)).sum();
            for wait in [0, 500] {
                let later = advanced(&seed, &rule, World::PLANE, ash.fate.settles_at + wait);
                assert_eq!(cells_during(later.state(), period), expected, "{text}");
            }
            ashes += 1;
        }
        assert!(ashes >= 2, "{text}: {ashes}");
    }
}

#[test]
fn an_apgcode_with_dying_cells_needs_its_rule() {
    let ship = read("xq1_11_66_22", "345/2/4").unwrap();
    assert_eq!(ship.states().map(|(_, state)| state).collect::<Vec<_>>(), [1, 1, 2, 2, 3, 3]);
    for rule in ["Life", "/2/3", "WireWorld"] {
        assert!(read("xq1_11_66_22", rule).unwrap_err().to_string().contains("Generations rule"), "{rule}");
    }
}

#[test]
fn a_puffer_of_star_wars_grows_as_proven() {
    let (rule, budget) = ("345/2/4".parse().unwrap(), Budget::unlimited());
    let seed = soup(Size::new(16, 16), 0.5, 0, &budget).unwrap();
    let Report { fate, emits, .. } = report(&seed, &rule, World::PLANE, 2000);
    assert_eq!((fate.kind, fate.period, fate.displacement.chebyshev()), (Kind::Puffer, 2, 2));
    assert!(!emits.is_empty());
    let [first, second, far] = [0, 1, 1 << 20].map(|spans| {
        advanced(&seed, &rule, World::PLANE, fate.settles_at + spans * 840).state().population()
    });
    assert!(second > first && far == first + ((second - first) << 20));
}

#[test]
fn growth_that_only_fills_the_seeds_area_is_no_explosion() {
    let seed = soup(Size::new(500, 500), 0.09, 0, &Budget::unlimited()).unwrap();
    let fate = fate(
        &seed,
        &"B45/S012345678".parse().unwrap(),
        World::PLANE,
        100_000,
        u64::MAX,
        &Budget::unlimited(),
    );
    assert_ne!(fate.unwrap().kind, Kind::Unknown);
}

#[test]
fn an_explosion_is_given_up_early_but_a_spacefiller_is_not() {
    let Report { fate, growth, .. } = report(&small_soup(1), &"B2/S".parse().unwrap(), World::PLANE, 100_000);
    assert_eq!((fate.kind, growth.unwrap().shape), (Kind::Unknown, Shape::Quadratic));
    assert!(fate.settles_at < 5000, "{fate:?}");
    assert_eq!(on_plane(&pattern(named("spacefiller"))).fate, Fate::unknown(100_000));
}
