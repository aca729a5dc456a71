//! The server. It moves bytes and shares out the machine; all that a request means is in `job`.

mod admission;
mod body;
mod cache;
mod compute;
mod config;
mod connection;
mod delivery;
mod docs;
mod editor;
mod lane;
mod live;
mod metrics;
mod negotiate;
mod observe;
mod openapi;
mod page;
mod problem;
mod routes;
mod validators;

use std::{io, net::SocketAddr, sync::Arc};

use tokio::{
    net::{TcpListener, TcpSocket},
    sync::{Semaphore, watch},
};

use admission::Admission;
use cache::Cache;
pub use config::Config;
use metrics::Metrics;
pub use openapi::document as openapi_document;

/// What all requests share.
struct App {
    config: Config,
    admission: Arc<Admission>,
    connections: Arc<Semaphore>,
    cache: Option<Cache>,
    metrics: Metrics,
    is_draining: watch::Sender<bool>,
    /// Stands for all that an answer depends on besides its request.
    edition: String,
}

impl App {
    fn new(config: Config) -> Arc<Self> {
        Arc::new(Self {
            admission: Admission::new(&config),
            connections: Arc::new(Semaphore::new(config.connections)),
            cache: Cache::new(config.cache_bytes),
            metrics: Metrics::default(),
            is_draining: watch::Sender::new(false),
            edition: format!("{} {:?}", env!("CARGO_PKG_VERSION"), config.settings),
            config,
        })
    }

    fn open_connections(&self) -> usize {
        self.config.connections - self.connections.available_permits()
    }

    /// Ends once the server has been told to stop.
    async fn draining(&self) {
        let _ = self.is_draining.subscribe().wait_for(|&is_draining| is_draining).await;
    }

    async fn drain(&self) {
        tracing::info!(connections = self.open_connections(), "draining");
        self.is_draining.send_replace(true);
        let all_closed = self.connections.acquire_many(self.config.connections as u32);
        let is_clean = tokio::time::timeout(self.config.drain_time, all_closed).await.is_ok();
        tracing::info!(is_clean, "stopped");
    }
}

/// Serves until SIGTERM or an interrupt, and then drains. `announce` gets the address once it is bound.
pub fn serve(config: Config, announce: impl FnOnce(SocketAddr)) -> io::Result<()> {
    // Beyond the limit on connections, there must be descriptors left to say so.
    let _ = rlimit::increase_nofile_limit(2 * config.connections as u64 + 1024);
    // Admission bounds the jobs that compute. Those that wait, for a worker or a reader, hold a parked thread.
    let threads = config.connections + config.workers;
    let runtime =
        tokio::runtime::Builder::new_multi_thread().max_blocking_threads(threads).enable_all().build()?;
    let outcome = runtime.block_on(async {
        let listener = listen(config.listen).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot listen on {}: {error}; choose another --listen", config.listen),
            )
        })?;
        let (app, stop) = (App::new(config), stop_signal()?);
        announce(listener.local_addr()?);
        tokio::select! {
            () = connection::accept_forever(listener, app.clone()) => {}
            _ = stop => {}
        }
        tokio::select! {
            () = app.drain() => {}
            _ = tokio::signal::ctrl_c() => {}
        }
        Ok(())
    });
    runtime.shutdown_background();
    outcome
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(4096)
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future> {
    Ok(tokio::signal::ctrl_c())
}
