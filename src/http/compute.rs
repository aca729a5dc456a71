//! The routes that run a job.

use std::sync::Arc;

use warp::{
    http::{HeaderMap, HeaderValue, Method, header},
    reply::Response,
};

use super::{
    app::App,
    body,
    cache::Lookup,
    call::Call,
    delivery::{self, Answer, Body},
    negotiate,
    observe::request_id,
    validators::{Validator, digest},
    wording::{self, LINE_ENDS_HINT},
};
use crate::{
    answer::{self, Format, Sink},
    budget::Budget,
    error::{Code, Error, Result},
    request::{CheckedRequest, RawRequest},
};

pub async fn evolve(app: Arc<App>, by_suffix: Option<Format>, call: Call) -> Result<Response> {
    let accept = call.headers.get(header::ACCEPT).and_then(|accept| accept.to_str().ok());
    let format = by_suffix.unwrap_or_else(|| negotiate::preferred(accept.unwrap_or_default()));
    let work =
        move |request: &_, budget: &_, sink: &mut dyn Sink| answer::evolve(request, format, budget, sink);
    let mut response = respond(app, call, format.suffix(), work).await?;
    if by_suffix.is_none() {
        response.headers_mut().insert(header::VARY, HeaderValue::from_static("Accept"));
    }
    Ok(response)
}

pub async fn analyze(app: Arc<App>, call: Call) -> Result<Response> {
    respond(app, call, "analysis", answer::analyze).await
}

/// `product` tells apart the answers that one query can have.
async fn respond(
    app: Arc<App>,
    call: Call,
    product: &str,
    work: impl FnOnce(&CheckedRequest, &Budget, &mut dyn Sink) -> Result<()> + Send + 'static,
) -> Result<Response> {
    let validator = (call.method != Method::POST).then(|| Validator {
        digest: digest(&[app.edition.as_bytes(), product.as_bytes(), call.query.as_bytes()]),
        cache_control: Validator::FOR_A_DAY,
    });
    if let Some(response) = validator.and_then(|validator| validator.not_modified(&call.headers)) {
        return Ok(response);
    }
    let ticket = app.admission.ticket();
    let guard = ticket.cancel_on_drop();
    let finish = |answer: Answer| {
        let headers = headers(&answer);
        let mut response = answer.into_response(guard);
        *response.headers_mut() = headers;
        Ok(validator.into_iter().fold(response, |response, validator| validator.stamp(response)))
    };

    let mut recorder = None;
    if let Some((cache, validator)) = app.cache.as_ref().zip(validator) {
        match cache.look_up(validator.digest, app.config.compute_time, &ticket.budget).await {
            Lookup::Miss(missed) => recorder = Some(missed),
            Lookup::Hit(head, bytes) => {
                app.metrics.cache_hits.inc();
                return finish(Answer { head, compute_time: None, body: Body::Whole(bytes) });
            }
        }
    }

    let mut memory = ticket.budget.reservation();
    let parameters = form_urlencoded::parse(call.query.as_bytes()).into_owned().collect();
    let mut request =
        RawRequest { parameters, line_ends_hint: Some(LINE_ENDS_HINT), ..RawRequest::default() };
    if call.method == Method::POST {
        let body = body::read(call.body, &call.headers, &app.config, &mut memory).await?;
        request.body = Some(body).filter(|body| !body.is_empty());
    }

    app.metrics.jobs.inc();
    let settings = app.config.settings;
    let job = move |budget: &Budget, sink: &mut dyn Sink| {
        let _memory = memory;
        work(&request.check(&settings, budget)?, budget, sink)
    };
    let on_broken_stream = move |error: Error| {
        if error.code() != Code::Cancelled {
            app.metrics.broken_streams.inc();
            tracing::warn!(
                request_id = request_id(&call.headers),
                cause = wording::detail(&error),
                "a stream broke"
            );
        }
    };
    finish(delivery::run(&ticket, recorder, job, on_broken_stream).await?)
}

fn headers(Answer { head, compute_time, .. }: &Answer) -> HeaderMap {
    let mut headers = HeaderMap::new();
    let mut add = |name: &'static str, text: String| {
        let printable = text.replace(|character: char| !matches!(character, ' '..='~'), "?");
        headers.append(name, printable.try_into().expect("printable ASCII is a valid header value"));
    };
    let media_type = head.format.media_type();
    add(
        "content-type",
        if media_type.starts_with("text/") {
            format!("{media_type}; charset=utf-8")
        } else {
            media_type.into()
        },
    );
    let engine: &str = head.engine.into();
    let cost = compute_time.map_or(", cache;desc=hit".into(), |time| {
        format!(";dur={}.{:03}", time.as_millis(), time.as_micros() % 1000)
    });
    add("server-timing", format!("engine;desc={engine}{cost}"));
    if let Some(frames) = head.frames {
        add("lifecast-frames", frames.to_string());
    }
    for warning in &head.warnings {
        add("lifecast-warning", warning.clone());
    }
    headers
}
