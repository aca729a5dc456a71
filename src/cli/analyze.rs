//! `lifecast analyze`.

use std::sync::Arc;

use super::{destination::Destination, flags::RequestArgs, progress::Progress};
use crate::{
    answer::{self, Format},
    error::Result,
};

pub fn run(args: RequestArgs) -> Result<()> {
    let progress = Arc::new(Progress::new(false));
    let budget = args.budget(progress.clone());
    let settings = args.settings()?;
    let (request, _memory) = args.into_request(&budget)?;

    let mut destination = Destination::open(None, Format::Json, &progress)?;
    answer::analyze(&request.check(&settings, &budget)?, &budget, &mut destination)?;
    destination.commit()
}
