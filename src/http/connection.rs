//! Accepts connections. `warp::serve` would set no timeouts and no cap, so hyper is driven directly.

use std::{convert::Infallible, sync::Arc, time::Duration};

use hyper::{server::conn::http1, service::service_fn};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutWriter;

use super::{App, problem, routes};
use crate::life::{Code, Error};

pub async fn accept_forever(listener: TcpListener, app: Arc<App>) -> ! {
    let service = TowerToHyperService::new(warp::service(routes::all(app.clone())));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(app.config.idle_time);
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely out of file descriptors, which only time can mend.
            tokio::time::sleep(Duration::from_millis(20)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(app.config.idle_time));
        let stream = TokioIo::new(Box::pin(stream));
        if let Ok(slot) = app.connections.clone().try_acquire_owned() {
            let connection = http.serve_connection(stream, service.clone()).with_upgrades();
            tokio::spawn(async move { (connection.await, slot) });
        } else {
            let detail = format!(
                "all {} connections are in use (--max-connections); try again soon",
                app.config.connections
            );
            let refuse = service_fn(move |_| {
                std::future::ready(Ok::<_, Infallible>(problem::response(&Error::new(Code::Busy, &*detail))))
            });
            let connection = http.clone().keep_alive(false).serve_connection(stream, refuse);
            tokio::spawn(tokio::time::timeout(Duration::from_secs(1), connection));
        }
    }
}
