//! Which path leads where.

use std::sync::Arc;

use bytes::Buf;
use futures_util::{Stream, TryStreamExt};
use percent_encoding::percent_decode_str;
use serde::Serialize;
use warp::{
    Filter, Reply,
    filters::{BoxedFilter, path::FullPath},
    http::{HeaderMap, HeaderValue, Method, header},
    reply::Response,
};

use super::{App, body::Chunks, compute, docs, editor, live, problem};
use crate::{
    job::{Catalog, Format, NamedPattern},
    life::{Code, Error, Result, excerpt},
};

const READ: &str = "GET, HEAD";
const READ_OR_POST: &str = "GET, HEAD, POST";

/// The parts of a request that handlers look at.
pub struct Call {
    pub method: Method,
    pub headers: HeaderMap,
    pub query: String,
    pub body: Chunks,
}

pub fn all(app: Arc<App>) -> BoxedFilter<(Response,)> {
    let evolve_as = warp::path!("v1" / String).and_then(|file: String| async move {
        file.strip_prefix("evolve.").and_then(Format::from_suffix).map(Some).ok_or_else(warp::reject)
    });
    let evolve = evolve_as.or(warp::path!("v1" / "evolve").map(|| None)).unify();
    let (analyze, analyzer) = (warp::path!("v1" / "analyze").map(|| ()), app.clone());
    let socket = warp::ws().map(Some).or(warp::any().map(|| None)).unify();
    let (live, host) = (warp::path!("v1" / "live").and(socket), app.clone());
    let routes = [
        route(live, READ, move |socket, call| {
            std::future::ready(live::upgrade(host.clone(), socket, &call.headers))
        }),
        route(analyze, READ_OR_POST, move |(), call| compute::analyze(analyzer.clone(), call)),
        route(evolve, READ_OR_POST, move |format, call| compute::evolve(app.clone(), format, call)),
        page(warp::path!("v1" / "patterns").map(|| ()), |()| Ok(json(&Catalog::whole()))),
        page(warp::path!("v1" / "patterns" / String), |name| {
            Ok(json(&NamedPattern::find(&percent_decode_str(&name).decode_utf8_lossy())?))
        }),
        page(warp::path!("healthz").map(|| ()), |()| Ok(json(&serde_json::json!({"status": "ok"})))),
        page(warp::path!("openapi.json").map(|| ()), |()| Ok(docs::specification())),
        page(warp::path("docs").and(warp::path::full()), |path| docs::swagger_ui(path.as_str())),
        page(warp::path::end().or(warp::path("editor")).unify().and(warp::path::full()), |path| {
            editor::file(path.as_str())
        }),
    ];
    let unknown = warp::path::full().map(|path: FullPath| problem::response(&unknown_route(path.as_str())));
    routes.into_iter().rfold(unknown.boxed(), |rest, route| route.or(rest).unify().boxed())
}

fn json(value: &impl Serialize) -> Response {
    warp::reply::json(value).into_response()
}

pub fn unknown_route(path: &str) -> Error {
    Error::new(Code::UnknownRoute, format!("there is nothing at {}; /docs/ lists the routes", excerpt(path)))
}

/// A path with its methods. The path comes first, so that an unknown one is 404 and not 405.
fn route<T: Send + 'static, F: Future<Output = Result<Response>> + Send + 'static>(
    path: impl Filter<Extract = (T,), Error = warp::Rejection> + Clone + Send + Sync + 'static,
    methods: &'static str,
    handler: impl Fn(T, Call) -> F + Clone + Send + Sync + 'static,
) -> BoxedFilter<(Response,)> {
    let query = warp::query::raw().or(warp::any().map(String::new)).unify();
    let call =
        warp::method().and(warp::header::headers_cloned()).and(query).and(warp::body::stream().map(boxed));
    let respond = move |target, method: Method, headers, query, body| {
        let allowed = methods.split(", ").any(|allowed| allowed == method);
        let handling = allowed.then(|| handler(target, Call { method, headers, query, body }));
        async move {
            let Some(handling) = handling else { return method_not_allowed(methods) };
            handling.await.unwrap_or_else(|error| problem::response(&error))
        }
    };
    path.and(call).then(respond).boxed()
}

/// A route that answers at once, from its path alone.
fn page<T: Send + 'static>(
    path: impl Filter<Extract = (T,), Error = warp::Rejection> + Clone + Send + Sync + 'static,
    handler: impl Fn(T) -> Result<Response> + Clone + Send + Sync + 'static,
) -> BoxedFilter<(Response,)> {
    route(path, READ, move |target, _| std::future::ready(handler(target)))
}

fn boxed(body: impl Stream<Item = Result<impl Buf, warp::Error>> + Send + 'static) -> Chunks {
    Box::pin(body.map_ok(|mut chunk| chunk.copy_to_bytes(chunk.remaining())))
}

fn method_not_allowed(methods: &'static str) -> Response {
    let mut response =
        problem::response(&Error::new(Code::MethodNotAllowed, format!("this route takes {methods}")));
    response.headers_mut().insert(header::ALLOW, HeaderValue::from_static(methods));
    response
}
