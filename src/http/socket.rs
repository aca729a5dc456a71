//! The editor's WebSocket. The client sets the pace: each command is one job, so a paused editor holds no worker.

use std::{sync::Arc, time::Duration};

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::sync::oneshot;
use warp::{
    Reply as _,
    http::{HeaderMap, header},
    reply::Response,
    ws::{Message, WebSocket, Ws},
};

use super::{admission::Ticket, app::App, problem::Problem};
use crate::{
    budget::{Reservation, SizeLimits},
    error::{Code, Error, Result},
    session::{Reply, Session},
};

/// The socket's own buffers are not accounted for, so larger things come in pieces.
const LONGEST_MESSAGE: usize = 256 << 10;
const PING_EVERY: Duration = Duration::from_secs(30);

pub fn upgrade(app: Arc<App>, socket: Option<Ws>, headers: &HeaderMap) -> Result<Response> {
    let socket = socket.ok_or_else(|| {
        Error::new(Code::InvalidParameter, "this route is a WebSocket; the editor at / uses it")
    })?;
    check_origin(&app, headers)?;
    let socket = socket.max_message_size(LONGEST_MESSAGE).max_frame_size(LONGEST_MESSAGE);
    Ok(socket.on_upgrade(move |socket| async move { _ = converse(app, socket).await }).into_response())
}

/// Browsers let any page open any socket, and only say which page it is.
fn check_origin(app: &App, headers: &HeaderMap) -> Result<()> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let host =
        origin.to_str().ok().and_then(|origin| origin.split_once("://")).map(|(_, host)| host.as_bytes());
    let is_ours = host
        .zip(headers.get(header::HOST))
        .is_some_and(|(host, ours)| host.eq_ignore_ascii_case(ours.as_bytes()));
    if is_ours || app.config.cors_origins.iter().any(|allowed| allowed == "*" || allowed == origin) {
        return Ok(());
    }
    Err(Error::new(
        Code::ForbiddenOrigin,
        "a page of another origin may use this socket only if --cors-origin names it",
    ))
}

/// Ends with `None` as soon as the client is gone.
async fn converse(app: Arc<App>, mut socket: WebSocket) -> Option<()> {
    // The connection's own slot ends with the upgrade.
    let _slot = tokio::time::timeout(Duration::from_secs(1), app.connections.acquire()).await.ok()?;
    let ticket = app.admission.ticket();
    let _guard = ticket.cancel_on_drop();
    let mut session = Some(Session::new(app.config.settings, &ticket.budget));
    let mut upload = Upload::new(&ticket);
    loop {
        let message = tokio::select! {
            message = receive(&mut socket) => message?,
            () = app.draining() => return socket.close().await.ok(),
        };
        let Ok(text) = message.to_str() else {
            upload.add(message.as_bytes(), &app.config.settings.limits);
            continue;
        };
        let (text, Upload { bytes, memory }) =
            (text.to_owned(), std::mem::replace(&mut upload, Upload::new(&ticket)));
        let (sender, mut receiver) = oneshot::channel();
        let mut taken = session.take()?;
        ticket.budget.resume();
        let job = move |admitted: Result<&Ticket>| {
            let _memory = memory;
            let reply = admitted.and(bytes).and_then(|bytes| taken.handle(&text, bytes));
            (taken, reply)
        };
        ticket.start(job, |outcome| _ = sender.send(outcome));

        let mut stops = 0;
        let (returned, reply) = loop {
            tokio::select! {
                outcome = &mut receiver => break outcome.ok()?,
                message = receive(&mut socket) => {
                    message?;
                    stops += 1;
                    ticket.cancel();
                }
            }
        };
        session = Some(returned);
        socket.send(Message::binary(packed(&reply))).await.ok()?;
        // Every text gets one answer, so that the client can count them.
        for _ in 0..stops {
            socket
                .send(Message::binary(packed(&Err(Error::new(
                    Code::Cancelled,
                    "this message only stopped the command before it",
                )))))
                .await
                .ok()?;
        }
    }
}

/// The next text or binary message. A silent client is pinged, and given up if it stays silent.
async fn receive(socket: &mut WebSocket) -> Option<Message> {
    let mut has_pinged = false;
    loop {
        match tokio::time::timeout(PING_EVERY, socket.next()).await {
            Ok(Some(Ok(message))) if message.is_text() || message.is_binary() => return Some(message),
            Ok(Some(Ok(_))) => has_pinged = false,
            Err(_) if !std::mem::replace(&mut has_pinged, true) => {
                socket.send(Message::ping(Vec::new())).await.ok()?
            }
            _ => return None,
        }
    }
}

/// The binary messages since the last command. If they are too many, that command fails.
struct Upload {
    bytes: Result<Vec<u8>>,
    memory: Reservation,
}

impl Upload {
    fn new(ticket: &Ticket) -> Self {
        Self { bytes: Ok(Vec::new()), memory: ticket.budget.reservation() }
    }

    fn add(&mut self, piece: &[u8], limits: &SizeLimits) {
        let Ok(bytes) = &mut self.bytes else { return };
        let fits =
            limits.check_body(bytes.len() + piece.len(), |count| format!("the file has at least {count}"));
        let added = fits.and_then(|()| self.memory.extend(bytes, piece));
        if let Err(error) = added {
            self.bytes = Err(error);
        }
    }
}

/// The length of a JSON header in four bytes, lowest first, then the header, then the payload.
fn packed(reply: &Result<Reply>) -> Vec<u8> {
    let (header, payload) = match reply {
        Ok(reply) => (json!(reply.status), &reply.payload[..]),
        Err(error) => (json!({"error": Problem::from(error)}), &[][..]),
    };
    let header = header.to_string();
    [&(header.len() as u32).to_le_bytes(), header.as_bytes(), payload].concat()
}
