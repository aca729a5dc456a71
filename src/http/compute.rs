//! The routes that run a job.

use std::sync::Arc;

use warp::{
    http::{HeaderValue, Method, header},
    reply::Response,
};

use super::{
    app::App,
    body,
    call::Call,
    job::{Job, Product},
    negotiate,
    observe::request_id,
    validators::{Validator, digest},
};
use crate::{answer::Format, error::Result};

pub async fn evolve(app: Arc<App>, by_suffix: Option<Format>, call: Call) -> Result<Response> {
    let format = by_suffix.unwrap_or_else(|| {
        let lines = call.headers.get_all(header::ACCEPT).iter().filter_map(|line| line.to_str().ok());
        negotiate::preferred(&lines.collect::<Vec<_>>().join(","))
    });
    let mut response = respond(app, call, Product::Evolution(format)).await?;
    if by_suffix.is_none() {
        response.headers_mut().insert(header::VARY, HeaderValue::from_static("Accept"));
    }
    Ok(response)
}

pub async fn analyze(app: Arc<App>, call: Call) -> Result<Response> {
    respond(app, call, Product::Analysis).await
}

async fn respond(app: Arc<App>, call: Call, product: Product) -> Result<Response> {
    let (query, request_id) = (call.query.into(), request_id(&call.headers).into());
    let job = Job { app: app.clone(), product, query, request_id };
    if call.method == Method::POST {
        let ticket = app.admission.ticket();
        let mut memory = ticket.budget.reservation();
        let body = body::read(call.body, &call.headers, &app.config, &mut memory).await?;
        return Ok(job.run(ticket, Some((body, memory)), None).await?.into_response());
    }
    let validator = Validator {
        digest: digest(&[app.edition.as_bytes(), product.name().as_bytes(), job.query.as_bytes()]),
        cache_control: Validator::FOR_A_DAY,
    };
    if let Some(response) = validator.already_known(&call.headers) {
        return Ok(response);
    }
    let answer = job.shared(validator.digest).await?;
    if answer.compute_time.is_none() {
        app.metrics.cache_hits.inc();
    }
    Ok(validator.apply(answer.into_response(), &call.headers))
}
