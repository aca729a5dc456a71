//! The command `lifecast census`. A search may take all night, so a signal or an error does not lose its work.

use std::{
    io::{self, BufWriter, Write},
    sync::Arc,
    time::{Duration, Instant},
};

use super::{
    destination::Destination,
    interruption::Interruption,
    progress::Progress,
    question::{OutputArgs, QuestionArgs},
    saved_census::SavedCensus,
    tables,
};
use crate::{
    answer::{Census, Format, Question, Totals, count_soups, write_soup_lines},
    budget::Budget,
    error::{Code, Error, Result},
    request::{Numbers, Soups},
    text::grouped,
};

const SAVE_INTERVAL: Duration = Duration::from_secs(2);

pub fn run(QuestionArgs { seed, output, request }: QuestionArgs) -> Result<()> {
    if seed.as_ref().is_some_and(|path| !path.exists() && path.as_os_str() != "-") {
        let detail =
            "a census makes its own seeds; give their number with --runs, and their size with --soup";
        return Err(Error::new(Code::InvalidParameter, detail));
    }
    let format = output.format(Question::Census)?;
    let progress = Arc::new(Progress::new(output.path().is_none() && format.is_streamed(), "soups"));
    let (budget, settings) = (request.budget(progress.clone()), request.settings()?);
    let (raw, _memory) = request.request(seed.as_deref(), &budget)?;
    let soups = Question::soups(&raw, &settings, format, &budget)?;
    let mut destination = Destination::open(output.path(), format, &progress)?;
    let saved_path = output.path().filter(|_| destination.is_regular_file());
    let saved = saved_path.map(|path| SavedCensus::open(path, &soups, format)).transpose()?;
    let interruption = Interruption::watch(&budget)?;

    let outcome = match (format, &saved) {
        (Format::Ndjson, _) => {
            destination.warnings = soups.first.warnings.clone();
            list_soups(&soups, saved.as_ref(), &budget, &mut destination).and_then(|()| destination.commit())
        }
        (_, Some(saved)) => count_and_save(&soups, saved, &budget)
            .and_then(|census| write_census(&census, soups.first.listing.numbers, &output, destination)),
        (_, None) => count_until_interrupted(&soups, &interruption, &budget)
            .and_then(|census| write_census(&census, soups.first.listing.numbers, &output, destination)),
    };
    progress.hide();
    let kept = |saved: &SavedCensus| {
        format!("the work so far is in {:?}, and the same command goes on from it", saved.path)
    };
    match (&outcome, &saved) {
        (Ok(()), Some(saved)) => saved.remove()?,
        (Err(_), Some(saved)) if interruption.has_happened() => {
            writeln!(io::stderr(), "stopped; {}", kept(saved))?
        }
        _ => {}
    }
    interruption.end_process();
    outcome.map_err(|error: Error| match &saved {
        Some(saved) if error.is_out_of_memory() => error.with_hint(&kept(saved)),
        _ => error,
    })
}

fn report_resuming(done: u64, soups: &Soups) -> Result<()> {
    if done > 0 {
        writeln!(io::stderr(), "going on after {} of {} soups", grouped(done), grouped(soups.runs))?;
    }
    Ok(())
}

fn count_and_save(soups: &Soups, saved: &SavedCensus, budget: &Budget) -> Result<Census> {
    let (mut totals, mut last_save) = (Totals::new(soups, budget), Instant::now());
    // The warnings are those of this command's flags, which need not be the same as the first one's.
    saved.census()?.map_or(Ok(()), |census| totals.add_census(Census { warnings: Vec::new(), ..census }))?;
    report_resuming(totals.runs(), soups)?;
    let outcome = count_soups(soups, &mut totals, budget, |totals| {
        if last_save.elapsed() >= SAVE_INTERVAL {
            saved.replace(Some(&totals.to_census()))?;
            last_save = Instant::now();
        }
        Ok(())
    });
    let census = totals.to_census();
    saved.replace(Some(&census))?;
    outcome.map(|()| census)
}

fn count_until_interrupted(soups: &Soups, interruption: &Interruption, budget: &Budget) -> Result<Census> {
    let mut totals = Totals::new(soups, budget);
    match count_soups(soups, &mut totals, budget, |_| Ok(())) {
        Err(_) if interruption.has_happened() => Ok(Census { partial: Some(true), ..totals.to_census() }),
        outcome => outcome.map(|()| totals.to_census()),
    }
}

fn list_soups(
    soups: &Soups,
    saved: Option<&SavedCensus>,
    budget: &Budget,
    out: &mut Destination,
) -> Result<()> {
    let Some(saved) = saved else { return write_soup_lines(soups, 0, budget, out, |_| Ok(())) };
    let (done, file) = saved.append_lines()?;
    report_resuming(done, soups)?;
    write_soup_lines(soups, done, budget, &mut BufWriter::new(file), |file| Ok(file.flush()?))?;
    saved.copy_lines(out)
}

pub fn write_census(
    census: &Census,
    numbers: Numbers,
    output: &OutputArgs,
    mut destination: Destination,
) -> Result<()> {
    let mut bytes = Vec::new();
    match output.is_for_reading() {
        true => tables::write_census(census, &mut bytes),
        false => census.write(output.format(Question::Census)?, numbers, &mut bytes),
    }?;
    destination.write_whole(&bytes, &census.remarks())?;
    destination.commit()
}
