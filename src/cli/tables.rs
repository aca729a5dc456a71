//! Writes answers for people to read, as sentences and tables. They are used only on a terminal, and may change.

use std::io::{self, Write};

use crate::{
    analysis::{Kind, Shape, Tally},
    answer::{Analysis, Census, LongLived, UnsettledKind},
    budget::Budget,
    catalog::{self, CatalogEntry},
    error::Result,
    life::{Cell, CellSet, Size, State},
    text::grouped,
};

/// A table of objects lists at most this many kinds.
const MAX_KINDS: usize = 15;

fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Shortens a text that would not fit on a line, as the apgcode of a large object may not.
fn shortened(text: &str) -> String {
    const MAX_LENGTH: usize = 48;
    if text.len() <= MAX_LENGTH {
        text.into()
    } else {
        format!("{}…", &text[..text.floor_char_boundary(MAX_LENGTH)])
    }
}

/// Writes the facts that have a value, after an empty line.
fn write_facts<const N: usize>(facts: [(&str, Option<String>); N], out: &mut impl Write) -> io::Result<()> {
    let known: Vec<_> = facts.into_iter().filter_map(|(label, value)| Some((label, value?))).collect();
    let Some(width) = known.iter().map(|(label, _)| label.len()).max() else { return Ok(()) };
    writeln!(out)?;
    known.iter().try_for_each(|(label, value)| writeln!(out, "  {label:width$}  {value}"))
}

/// Says in one sentence what a seed is, or what it becomes.
pub fn sentence(analysis: &Analysis) -> String {
    let (period, settles_at) = (grouped(analysis.period.unwrap_or(0)), analysis.settles_at.unwrap_or(0));
    // "c/4 diagonal" becomes "c/4 diagonally".
    let speed = analysis.speed.as_ref().map_or(String::new(), |speed| format!("{speed}ly"));
    let objects = analysis.census.iter().map(|tally| tally.count).sum();
    let after = format!("After {}", counted(settles_at, "generation"));
    let (noun, behavior) = match analysis.kind {
        Kind::Unknown => {
            let advice = match analysis.growth.map(|growth| growth.shape) {
                None | Some(Shape::Bounded | Shape::Linear) => "A larger -g may search further.",
                Some(_) => "It seems to grow forever.",
            };
            return format!(
                "No fate was proven within {}. {advice}",
                counted(analysis.generations.unwrap_or(0), "generation")
            );
        }
        Kind::Extinct if settles_at == 0 => return "There are no live cells.".into(),
        Kind::Extinct => return format!("{after} it dies out."),
        Kind::Ash => (counted(objects, "separate object"), "they never meet again".into()),
        Kind::StillLife => ("a still life".into(), "it never changes".into()),
        Kind::Oscillator => ("an oscillator".into(), format!("it repeats in place, with period {period}")),
        Kind::Spaceship => ("a spaceship".into(), format!("it moves at {speed}, with period {period}")),
        Kind::Gun => ("a gun".into(), format!("it sends out spaceships forever, with period {period}")),
        Kind::Puffer => {
            ("a puffer".into(), format!("it moves at {speed} and leaves a trail, with period {period}"))
        }
    };
    match settles_at {
        0 => format!("{}{}: {behavior}.", noun[..1].to_uppercase(), &noun[1..]),
        _ => format!("{after} it has become {noun}: {behavior}."),
    }
}

pub fn write_analysis(analysis: &Analysis, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{}", sentence(analysis))?;
    let has_changed = analysis.settles_at != Some(0);
    let range = |(least, most)| {
        if least == most { grouped(least) } else { format!("{} to {}", grouped(least), grouped(most)) }
    };
    let population = analysis.min_population.zip(analysis.max_population).map(range);
    let peak = analysis.peak_population.zip(analysis.peaks_at).filter(|&(_, generation)| generation > 0);
    let entry = analysis.name.and_then(|name| catalog::find(name).ok());
    // The name of a methuselah, a gun or a puffer is that of the seed. Any other is that of what the seed becomes.
    let names_seed =
        !has_changed || entry.is_some_and(|entry| ["methuselah", "gun", "puffer"].contains(&entry.kind));
    let [population_label, size_label] = match analysis.kind {
        Kind::Unknown => ["Population by then", "Size by then"],
        Kind::Ash => ["Final population", "Size without ships"],
        _ if has_changed => ["Final population", "Final size"],
        _ => ["Population", "Size"],
    };
    let growth = analysis.growth.map(|growth| match growth.shape {
        Shape::Bounded => "bounded, as an estimate".into(),
        Shape::Other => format!("like the generation to the power {}, as an estimate", growth.exponent),
        shape => format!("{shape}, as an estimate"),
    });
    write_facts(
        [
            (if names_seed { "Name" } else { "It becomes" }, entry.map(|entry| entry.title.into())),
            (
                "Peak population",
                peak.map(|(cells, at)| format!("{} in generation {}", grouped(cells), grouped(at))),
            ),
            (population_label, population.or(analysis.population.map(grouped))),
            (size_label, analysis.bounds.map(|bounds| bounds.size().to_string())),
            (
                "Period",
                analysis
                    .period
                    .filter(|_| analysis.kind == Kind::Ash && analysis.bounds.is_some())
                    .map(grouped),
            ),
            ("Moves by", analysis.displacement.map(|[x, y]| format!("{} in each period", Cell::new(x, y)))),
            ("Growth", growth),
            ("Heat", analysis.heat.map(|heat| format!("{heat} changes in a generation"))),
            ("Rules", analysis.rule_range.as_ref().map(|rules| format!("{} to {}", rules.min, rules.max))),
            ("apgcode", analysis.apgcode.as_deref().map(shortened)),
        ],
        out,
    )?;
    write_tallies("In each period it emits:", &analysis.emits, out)?;
    // The census of a single object would only repeat its name.
    let is_one_object = matches!(analysis.census[..], [Tally { count: 1, .. }]);
    write_tallies("Its objects are:", if is_one_object { &[] } else { &analysis.census }, out)
}

fn object_name(name: Option<&str>, apgcode: Option<&str>) -> String {
    shortened(name.or(apgcode).unwrap_or("an object that needs the world's edges"))
}

fn write_omitted_kinds(kinds: usize, out: &mut impl Write) -> Result<()> {
    if kinds > MAX_KINDS {
        writeln!(
            out,
            "  and {}, which --format json lists",
            counted((kinds - MAX_KINDS) as u64, "more kind")
        )?;
    }
    Ok(())
}

fn write_tallies(heading: &str, tallies: &[Tally], out: &mut impl Write) -> Result<()> {
    let Some(width) = tallies.iter().map(|tally| grouped(tally.count).len()).max() else { return Ok(()) };
    writeln!(out, "\n{heading}")?;
    for Tally { apgcode, name, count } in tallies.iter().take(MAX_KINDS) {
        writeln!(out, "  {:>width$}  {}", grouped(count), object_name(*name, apgcode.as_deref()))?;
    }
    write_omitted_kinds(tallies.len(), out)
}

fn behavior(UnsettledKind { kind, growth, period, speed, .. }: &UnsettledKind) -> String {
    let speed = speed.as_ref().map_or(String::new(), |speed| format!(" that moves at {speed}ly"));
    match (period, growth) {
        (Some(period), _) => format!("a {kind} of period {}{speed}", grouped(*period)),
        (_, Some(Shape::Bounded)) => "no lasting growth, so a larger -g may find its fate".into(),
        (_, Some(Shape::Other)) => "growth that is neither linear nor quadratic, as an estimate".into(),
        (_, Some(shape)) => format!("{shape} growth, as an estimate"),
        _ => "unknown".into(),
    }
}

pub fn write_census(census: &Census, out: &mut impl Write) -> Result<()> {
    let (soups, objects) = (counted(census.runs, "soup"), counted(census.objects, "object"));
    if census.census.is_empty() {
        writeln!(out, "{soups} left no objects to count.")?;
    } else {
        writeln!(out, "{soups} left {objects} of {}.", counted(census.census.len() as u64, "kind"))?;
        writeln!(out, "\n  {:>13}  {:>7}  {:>10}  Object", "Count", "Share", "First soup")?;
    }
    for find in census.census.iter().take(MAX_KINDS) {
        let (share, name) = (
            100.0 * find.count as f64 / census.objects as f64,
            object_name(find.name.as_deref(), find.apgcode.as_deref()),
        );
        writeln!(out, "  {:>13}  {share:>6.2}%  {:>10}  {name}", grouped(find.count), find.random_seed)?;
    }
    write_omitted_kinds(census.census.len(), out)?;
    let longest = |&LongLived { random_seed, settles_at }| {
        format!("soup {random_seed}, with {}", counted(settles_at, "generation"))
    };
    write_facts([("Longest lived", census.longest_lived.first().map(longest))], out)?;
    if census.unsettled > 0 {
        writeln!(out, "\n{} did not settle.", counted(census.unsettled, "soup"))?;
        writeln!(out, "\n  {:>13}  {:>7}  {:>10}  Behavior", "Count", "Share", "First soup")?;
    }
    for kind in census.unsettled_kinds.iter().take(MAX_KINDS) {
        let (count, share) = (grouped(kind.count), 100.0 * kind.count as f64 / census.runs as f64);
        writeln!(out, "  {count:>13}  {share:>6.2}%  {:>10}  {}", kind.random_seed, behavior(kind))?;
    }
    write_omitted_kinds(census.unsettled_kinds.len(), out)?;
    let hint = match &census.settings.soup_id {
        Some(root) => format!("A soup's --soup-id is {} followed by its number.", root.escape_debug()),
        None => "A soup's number is its --random-seed.".into(),
    };
    Ok(writeln!(out, "\n{hint}")?)
}

pub fn write_pattern(entry: &CatalogEntry, out: &mut impl Write) -> Result<()> {
    /// A pattern is drawn if it fits in this many cells.
    const LARGEST_DRAWN: Size = Size::new(76, 40);
    let budget = Budget::unlimited();
    let cells = CellSet::of(&*entry.read(&budget)?.cells, &budget)?;
    let bounds = cells.bounds().unwrap_or_default();
    writeln!(
        out,
        "{}{}{}",
        entry.title,
        if entry.description.is_empty() { "" } else { ". " },
        entry.description
    )?;
    let credit: Vec<_> = entry
        .discoverer
        .map(String::from)
        .into_iter()
        .chain(entry.year.map(|year| year.to_string()))
        .collect();
    write_facts(
        [
            ("Name", Some(entry.names().collect::<Vec<_>>().join(", "))),
            ("Kind", Some(entry.kind.replace('_', " "))),
            ("Rule", entry.rule.map(String::from)),
            ("Found", Some(credit.join(", ")).filter(|credit| !credit.is_empty())),
            ("Period", entry.period.map(grouped)),
            ("Lifespan", entry.lifespan.map(|lifespan| counted(lifespan.into(), "generation"))),
            ("Population", Some(grouped(cells.population()))),
            ("Size", Some(bounds.size().to_string())),
        ],
        out,
    )?;
    if LARGEST_DRAWN.holds(bounds.size()) {
        writeln!(out)?;
        for y in (bounds.y..bounds.bottom()).step_by(2) {
            let is_live = |x, y| usize::from(cells.contains(Cell::new(x, y)));
            let half_blocks = |x| [[' ', '▄'], ['▀', '█']][is_live(x, y)][is_live(x, y + 1)];
            writeln!(
                out,
                "  {}",
                (bounds.x..bounds.right()).map(half_blocks).collect::<String>().trim_end()
            )?;
        }
    }
    Ok(())
}
