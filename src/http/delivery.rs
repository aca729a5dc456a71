//! Carries an answer from a job's thread to the client.
//!
//! A single state is gathered whole, so that any error can still be a problem response. Frames go through a
//! bounded channel, so that a slow reader slows the job.

use std::time::Duration;

use bytes::Bytes;
use tokio::sync::{mpsc, oneshot};
use warp::{Reply, reply::Response};

use super::admission::{CancelOnDrop, Ticket};
use crate::{
    job::{Head, Sink},
    life::{Code, Error, Reservation, Result},
};

const CHUNK_BYTES: usize = 32 << 10;
const CHUNKS_IN_FLIGHT: usize = 8;

pub struct Answer {
    pub head: Head,
    pub compute_time: Duration,
    pub body: Body,
}

pub enum Body {
    Whole(Bytes),
    /// `None` marks the end. A channel that closes without it belongs to a job that failed.
    Streamed(mpsc::Receiver<Option<Bytes>>),
}

impl Body {
    pub fn into_response(self, guard: CancelOnDrop) -> Response {
        let chunks = match self {
            Self::Whole(bytes) => return Response::new(bytes.into()),
            Self::Streamed(chunks) => chunks,
        };
        let stream = futures_util::stream::try_unfold((chunks, guard), |(mut chunks, guard)| async {
            let Some(message) = chunks.recv().await else {
                // Lets hyper send what it has before the error breaks the connection.
                tokio::task::yield_now().await;
                return Err("the job failed");
            };
            Ok(message.map(|chunk| (chunk, (chunks, guard))))
        });
        warp::reply::stream(stream).into_response()
    }
}

/// Runs a job, and returns as soon as its answer has begun.
pub async fn run(
    ticket: &Ticket,
    job: impl FnOnce(&Ticket, &mut dyn Sink) -> Result<()> + Send + 'static,
) -> Result<Answer> {
    let (reply, answer) = oneshot::channel();
    let on_its_thread = move |admitted: Result<&Ticket>| match admitted {
        Err(error) => drop(reply.send(Err(error))),
        Ok(ticket) => {
            let memory = ticket.budget.reservation();
            let mut courier =
                Courier { ticket, head: None, buffer: Vec::new(), memory, reply: Some(reply), stream: None };
            let outcome = job(ticket, &mut courier);
            courier.finish(outcome);
        }
    };
    ticket.start(on_its_thread).await;
    answer.await.unwrap_or_else(|_| Err(Error::new(Code::Internal, "the job panicked")))
}

struct Courier<'a> {
    ticket: &'a Ticket,
    head: Option<Head>,
    buffer: Vec<u8>,
    memory: Reservation,
    /// Present until the answer has begun.
    reply: Option<oneshot::Sender<Result<Answer>>>,
    stream: Option<mpsc::Sender<Option<Bytes>>>,
}

/// Bytes that count against the server's memory until they are sent.
struct Accounted(Vec<u8>, #[expect(dead_code, reason = "held for its drop")] Reservation);

impl AsRef<[u8]> for Accounted {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl Courier<'_> {
    fn take_buffer(&mut self) -> Bytes {
        let memory = std::mem::replace(&mut self.memory, self.ticket.budget.reservation());
        Bytes::from_owner(Accounted(std::mem::take(&mut self.buffer), memory))
    }

    fn answer(&mut self, body: Result<Body>) {
        let compute_time = self.ticket.budget.spent();
        let head = self.head.take().ok_or_else(|| Error::new(Code::Internal, "the job wrote no head"));
        if let Some(reply) = self.reply.take() {
            let _ = reply.send(body.and_then(|body| Ok(Answer { head: head?, compute_time, body })));
        }
    }

    fn send(&self, stream: &mpsc::Sender<Option<Bytes>>, message: Option<Bytes>) -> Result<()> {
        let slot = match stream.try_reserve() {
            Ok(slot) => Some(slot),
            Err(_) => self.ticket.wait_for_reader(stream.reserve())?.ok(),
        };
        slot.map(|slot| slot.send(message)).ok_or_else(|| Error::new(Code::Cancelled, "the client has gone"))
    }

    fn finish(mut self, outcome: Result<()>) {
        let rest = self.take_buffer();
        match self.stream.take() {
            None => self.answer(outcome.map(|()| Body::Whole(rest))),
            Some(stream) => {
                let _ = outcome
                    .and_then(|()| self.send(&stream, Some(rest)))
                    .and_then(|()| self.send(&stream, None));
            }
        }
    }
}

impl Sink for Courier<'_> {
    fn begin(&mut self, head: Head) {
        self.head = Some(head);
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.memory.extend(&mut self.buffer, bytes)?;
        if self.stream.is_some() && self.buffer.len() >= CHUNK_BYTES { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        if self.stream.is_none() && self.ticket.try_to_begin_stream() {
            let (sender, receiver) = mpsc::channel(CHUNKS_IN_FLIGHT);
            self.stream = Some(sender);
            self.answer(Ok(Body::Streamed(receiver)));
        }
        // While the reader is behind, small frames gather into one chunk.
        let worth_sending =
            |stream: &mpsc::Sender<_>| stream.capacity() > 0 || self.buffer.len() >= CHUNK_BYTES;
        let Some(stream) = self.stream.clone().filter(worth_sending) else { return Ok(()) };
        let chunk = self.take_buffer();
        self.send(&stream, Some(chunk))
    }
}
