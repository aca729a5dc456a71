//! Decides which rule a name means. A user's table always comes before a built-in rule of the same name.

use super::{folder::RuleFolder, name};
use crate::{
    budget::Budget,
    error::Result,
    format::common::source::FindRule,
    life::{Cell, Rule, RuleSpec, inputs},
};

/// The places in which a rule's name is looked up, besides the built-in rules.
#[derive(Clone, Default)]
pub struct RuleLookup {
    /// The rule that the request asks for. It is run whatever rule the pattern file names.
    pub chosen: Option<Rule>,
    /// The rule of the drawing that is open in the editor.
    pub editor_rule: Option<Rule>,
    pub folder: Option<&'static RuleFolder>,
}

impl FindRule for RuleLookup {
    /// Tries the request's table, the embedded one, the editor's, the folder, and then the built-in rules.
    fn find(&self, text: &str, embedded: Option<&Rule>, budget: &Budget) -> Result<RuleSpec> {
        RuleSpec::parse_with(text, |name, built_in| {
            let is_named =
                |rule: &&Rule| rule.file().is_some() && rule.to_string().eq_ignore_ascii_case(name);
            if let Some(table) = self.chosen.iter().chain(embedded).chain(&self.editor_rule).find(is_named) {
                return Some(Ok(table.clone()));
            }
            // A bare table has no name, so it matches any name that the pattern file uses. It also takes that name,
            // unless it belongs to a built-in rule, which other programs would run instead. A text with a slash or
            // a comma is a rulestring and not a name.
            if let Some(bare) =
                self.chosen.as_ref().filter(|rule| name::is_bare_table(rule) && !name.contains(['/', ',']))
            {
                return Some(if built_in.is_ok() {
                    Ok(bare.clone())
                } else {
                    name::name_bare_table(bare, name, budget)
                });
            }
            let from_folder = self.folder?.read(name, budget)?;
            let (Ok(table), Ok(built_in)) = (&from_folder, built_in) else { return Some(from_folder) };
            match equals_built_in(name, table, built_in, budget) {
                Ok(true) => None,
                outcome => Some(outcome.and(from_folder)),
            }
        })
    }

    fn states(&self) -> u16 {
        self.chosen.as_ref().map_or(2, Rule::states)
    }

    fn expected(&self) -> Option<&Rule> {
        self.chosen.as_ref().or(self.editor_rule.as_ref())
    }
}

/// Whether a rule is a user's table, and a built-in rule has the same name.
pub fn shadows_built_in_rule(rule: &Rule) -> bool {
    rule.file().is_some() && rule.to_string().parse::<RuleSpec>().is_ok()
}

/// Whether a table defines the same rule as the built-in rule of its name.
///
/// Golly's own folder has several such files, `Life.rule` among them. The built-in rule is then used, because it
/// runs faster and more kinds of analysis support it.
fn equals_built_in(name: &str, table: &Rule, built_in: &Rule, budget: &Budget) -> Result<bool> {
    /// Comparing more neighborhoods would take longer than most requests do. Larger tables count as different.
    const MAX_NEIGHBORHOODS: u64 = 1 << 22;
    const LIFE_HISTORY_STATES: u16 = 7;
    // The built-in rule has only two states unless the request keeps the marks, so only the table's number of
    // states is checked.
    if name.eq_ignore_ascii_case("LifeHistory") {
        return Ok(table.states() == LIFE_HISTORY_STATES);
    }
    if table
        .table()
        .zip(built_in.table())
        .is_some_and(|(one, other)| one.decision_tree == other.decision_tree)
    {
        return Ok(true);
    }
    let is_von_neumann = |rule: &Rule| {
        rule.table().is_some_and(|table| {
            table.decision_tree.inputs.iter().all(|cell| inputs::VON_NEUMANN.contains(cell))
        })
    };
    let cells =
        if is_von_neumann(table) && is_von_neumann(built_in) { inputs::VON_NEUMANN } else { inputs::MOORE };
    let states = table.states();
    let count = u64::from(states).saturating_pow(cells.len() as u32);
    if states != built_in.states() || built_in.range() > 1 || count > MAX_NEIGHBORHOODS {
        return Ok(false);
    }
    let (mut square, mut poller) = ([0_u8; 9], budget.poller());
    let index = |cell: Cell| (3 * cell.y + cell.x + 4) as usize;
    for _ in 0..count {
        poller.step()?;
        let next_state = |rule: &Rule| rule.next_state(|cell| square[index(cell)]);
        if next_state(table) != next_state(built_in) {
            return Ok(false);
        }
        // The next neighborhood comes from counting in base `states`, with a digit for each cell.
        for &cell in cells {
            let digit = &mut square[index(cell)];
            *digit = if u16::from(*digit) + 1 == states { 0 } else { *digit + 1 };
            if *digit != 0 {
                break;
            }
        }
    }
    Ok(true)
}
