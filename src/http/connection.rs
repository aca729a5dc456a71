//! Accepts connections. `warp::serve` would set no timeouts and no cap, so hyper is driven directly.

use std::{convert::Infallible, pin::pin, sync::Arc, time::Duration};

use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutWriter;
use tower::{ServiceBuilder, ServiceExt};
use tower_http::{
    CompressionLevel,
    compression::{CompressionLayer, DefaultPredicate, Predicate, predicate::SizeAbove},
    cors::{AllowHeaders, AllowOrigin, CorsLayer, ExposeHeaders},
};
use warp::http::Method;

use super::{app::App, observe::observed, problem, routes};
use crate::error::{Code, Error};

/// Room for the longest URL that hyper takes, and its headers.
const MOST_BUFFERED: usize = 96 << 10;

pub async fn accept_forever(listener: TcpListener, app: Arc<App>) {
    let compression = CompressionLayer::new().quality(CompressionLevel::Fastest);
    let service = ServiceBuilder::new()
        .layer(compression.compress_when(DefaultPredicate::new().and(SizeAbove::new(1024))))
        .option_layer(cors(&app.config.cors_origins))
        .service(warp::service(routes::all(app.clone())));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(app.config.idle_time).max_buf_size(MOST_BUFFERED);
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely out of file descriptors, which only time can mend.
            tokio::time::sleep(Duration::from_millis(20)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(app.config.idle_time));
        let (stream, app) = (TokioIo::new(Box::pin(stream)), app.clone());

        let Ok(slot) = app.connections.clone().try_acquire_owned() else {
            let detail = format!(
                "all {} connections are in use (--max-connections); try again soon",
                app.config.connections
            );
            let busy = Error::new(Code::Busy, detail);
            let refuse = service_fn(move |request| {
                let response = problem::response(&busy);
                observed(app.clone(), request, |_| async { Ok::<_, Infallible>(response) })
            });
            tokio::spawn(tokio::time::timeout(
                Duration::from_secs(1),
                http.clone().keep_alive(false).serve_connection(stream, refuse),
            ));
            continue;
        };
        let (service, observer) = (service.clone(), app.clone());
        let serve = service_fn(move |request| {
            let service = service.clone();
            observed(observer.clone(), request, |request| service.oneshot(request))
        });
        let connection = http.serve_connection(stream, serve).with_upgrades();
        tokio::spawn(async move {
            let (mut connection, _slot) = (pin!(connection), slot);
            tokio::select! {
                biased;
                _ = connection.as_mut() => return,
                () = app.draining() => connection.as_mut().graceful_shutdown(),
            }
            let _ = connection.await;
        });
    }
}

fn cors(origins: &[String]) -> Option<CorsLayer> {
    let allowed = match origins {
        [] => return None,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => AllowOrigin::list(origins.iter().filter_map(|origin| origin.parse().ok())),
    };
    let layer =
        CorsLayer::new().allow_origin(allowed).allow_methods([Method::GET, Method::HEAD, Method::POST]);
    Some(
        layer
            .allow_headers(AllowHeaders::any())
            .expose_headers(ExposeHeaders::any())
            .max_age(Duration::from_secs(3600)),
    )
}
