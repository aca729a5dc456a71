//! The server. It moves bytes and shares out the machine; all that a request means is in `job`.

mod admission;
mod body;
mod compute;
mod connection;
mod delivery;
mod docs;
mod editor;
mod live;
mod negotiate;
mod openapi;
mod problem;
mod routes;

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use tokio::{net::TcpListener, sync::Semaphore};

use crate::job::Settings;
use admission::Admission;
pub use openapi::document as openapi_document;

#[derive(Clone, Debug)]
pub struct Config {
    pub listen: SocketAddr,
    pub settings: Settings,
    pub compute_time: Duration,
    pub stream_time: Duration,
    /// How long a client may send nothing, or read nothing, when it is its turn.
    pub idle_time: Duration,
    pub memory_bytes: usize,
    pub total_memory_bytes: usize,
    pub workers: usize,
    pub queue: usize,
    pub connections: usize,
    /// The origins whose pages may call the API; `*` is any.
    pub cors_origins: Vec<String>,
}

/// What all requests share.
struct App {
    config: Config,
    admission: Arc<Admission>,
    connections: Arc<Semaphore>,
}

/// Serves until the process is stopped. `announce` gets the address once it is bound.
pub fn serve(config: Config, announce: impl FnOnce(SocketAddr)) -> io::Result<()> {
    // Admission bounds the jobs that compute. Those that wait, for a worker or a reader, hold a parked thread.
    let threads = config.connections + config.workers;
    let runtime =
        tokio::runtime::Builder::new_multi_thread().max_blocking_threads(threads).enable_all().build()?;
    runtime.block_on(async {
        let listener = TcpListener::bind(config.listen).await.map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot listen on {}: {error}; choose another --listen", config.listen),
            )
        })?;
        announce(listener.local_addr()?);
        let app = Arc::new(App {
            admission: Admission::new(&config),
            connections: Arc::new(Semaphore::new(config.connections)),
            config,
        });
        connection::accept_forever(listener, app).await
    })
}
