//! Measures a still life, an oscillator or a spaceship over one period. The terms are those of Stephen Silver's Life Lexicon.

use super::{
    context::{Context, Metered},
    rule_range::{Cases, RuleRange},
};
use crate::{
    engine::Cycle,
    life::{CellSet, Orientation, Outline, Rect, State, Union, World},
};

#[derive(Default)]
pub struct Features {
    /// The least and the greatest population.
    pub populations: Option<(u64, u64)>,
    /// The mean number of cells that change in a generation.
    pub heat: Option<f64>,
    pub bounds: Option<Rect>,
    /// The mod: the generations until it looks the same again, perhaps turned or mirrored.
    pub modulus: Option<u64>,
    /// The share of the rotor (the cells that change) among all cells that are ever live.
    pub volatility: Option<f64>,
    pub rule_range: Option<RuleRange>,
}

impl Features {
    pub fn of(context: &Context, first: &CellSet, cycle: Cycle) -> Metered<Self> {
        let isotropic_rule = context
            .rule
            .as_two_state_without_b0()
            .filter(|rule| context.world == World::PLANE && rule.is_isotropic());
        let is_isotropic = isotropic_rule.is_some();
        let (mut run, mut before) = (context.start(first)?, context.snapshot(first)?);
        let (mut least, mut most, mut changes) = (run.population, run.population, 0);
        let mut rotor = Union::new(context.budget);
        let bounds_of = |phase: &CellSet| -> Metered<Option<Rect>> {
            if !(cycle.moves() && context.world.wraps()) {
                return Ok(phase.bounds());
            }
            // A spaceship is no larger while it crosses the edge of a torus.
            let Outline { shape, corner, .. } = Outline::of(phase, context.world, context.budget)?;
            Ok(shape.bounds().map(|bounds| bounds.moved(corner)))
        };
        let (mut bounds, mut modulus, mut cases) = (bounds_of(first)?, None, Cases::default());
        if is_isotropic {
            cases.add(first, first.as_strips().iter().copied(), context.budget)?;
        }
        for time in 1..=cycle.period {
            run.advance(1)?;
            let after = context.snapshot(run.state())?;
            for strip in before.changes(&after) {
                changes += u64::from(strip.bits.count_ones());
                if !cycle.moves() {
                    rotor.add(strip)?;
                }
            }
            bounds = bounds.zip(bounds_of(&after)?).map(|(all, phase)| match cycle.moves() {
                true => {
                    Rect { width: all.width.max(phase.width), height: all.height.max(phase.height), ..all }
                }
                false => all.union(phase),
            });
            if is_isotropic {
                cases.add(&after, before.differences(&after), context.budget)?;
                // Any turn or reflection is undone by doing it two or four times, so the mod is at least a quarter period.
                let may_be_back =
                    [1, 2, 4].contains(&(cycle.period / time)) && cycle.period.is_multiple_of(time);
                if modulus.is_none() && may_be_back && is_congruent(context, first, &after)? {
                    modulus = Some(time);
                }
            }
            (least, most, before) = (least.min(run.population), most.max(run.population), after);
        }
        let rotor = rotor.finish(context.budget)?;
        let (stator, rotor) =
            (first.cells().filter(|&cell| !rotor.contains(cell)).count() as f64, rotor.population() as f64);
        Ok(Self {
            populations: Some((least, most)),
            heat: Some(changes as f64 / cycle.period as f64),
            bounds,
            modulus,
            volatility: (rotor > 0.0).then(|| rotor / (rotor + stator)),
            rule_range: isotropic_rule.map(|rule| cases.range(rule)),
        })
    }
}

/// Whether `later` is `first`, perhaps moved, turned or mirrored.
fn is_congruent(context: &Context, first: &CellSet, later: &CellSet) -> Metered<bool> {
    let shape =
        |cells: &CellSet| Outline::of(cells, World::PLANE, context.budget).map(|outline| outline.shape);
    let turned = |orientation: Orientation| {
        shape(&CellSet::from_cells(first.cells().map(|cell| orientation.apply(cell)), context.budget)?)
    };
    if first.population() == later.population() {
        let later = shape(later)?;
        for orientation in context.rule.orientations() {
            if turned(orientation)? == later {
                return Ok(true);
            }
        }
    }
    Ok(false)
}
