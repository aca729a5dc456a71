//! The routes that run a job.

use std::sync::Arc;

use warp::{
    http::{HeaderMap, HeaderValue, Method, header},
    reply::Response,
};

use super::{
    App, body,
    delivery::{self, Answer},
    negotiate,
    routes::Call,
};
use crate::{
    job::{self, Format, Request, Settings, Sink},
    life::{Budget, Result},
};

pub async fn evolve(app: Arc<App>, by_suffix: Option<Format>, call: Call) -> Result<Response> {
    let accept = call.headers.get(header::ACCEPT).and_then(|accept| accept.to_str().ok());
    let format = by_suffix.unwrap_or_else(|| negotiate::preferred(accept.unwrap_or_default()));
    let mut response = respond(app, call, move |request, settings, budget, sink| {
        job::evolve(request, format, settings, budget, sink)
    })
    .await?;
    if by_suffix.is_none() {
        response.headers_mut().insert(header::VARY, HeaderValue::from_static("Accept"));
    }
    Ok(response)
}

pub async fn analyze(app: Arc<App>, call: Call) -> Result<Response> {
    respond(app, call, job::analyze).await
}

async fn respond(
    app: Arc<App>,
    call: Call,
    work: impl FnOnce(&Request, &Settings, &Budget, &mut dyn Sink) -> Result<()> + Send + 'static,
) -> Result<Response> {
    let ticket = app.admission.ticket();
    let guard = ticket.cancel_on_drop();
    let mut memory = ticket.budget.reservation();
    let parameters = form_urlencoded::parse(call.query.as_bytes());
    let mut request = parameters.fold(Request::new(), |request, (name, value)| request.with(name, value));
    if call.method == Method::POST {
        let body = body::read(call.body, &call.headers, &app.config, &mut memory).await?;
        if !body.is_empty() {
            request = request.with_body(body);
            request.may_lack_line_ends = true;
        }
    }

    let settings = app.config.settings;
    let answer = delivery::run(&ticket, move |ticket, sink| {
        let _memory = memory;
        work(&request, &settings, &ticket.budget, sink)
    })
    .await?;

    let headers = headers(&answer);
    let mut response = answer.body.into_response(guard);
    *response.headers_mut() = headers;
    Ok(response)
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
    add("server-timing", format!("engine;desc={engine};dur={:.3}", compute_time.as_secs_f64() * 1000.0));
    if let Some(frames) = head.frames {
        add("lifecast-frames", frames.to_string());
    }
    for warning in &head.warnings {
        add("lifecast-warning", warning.clone());
    }
    headers
}
