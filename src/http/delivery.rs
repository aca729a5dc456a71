//! Carries an answer from a job's thread to the client.
//!
//! A single state is gathered whole, so that any error can still be a problem response. Frames go through a
//! bounded channel, so that a slow reader slows the job.

use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::try_unfold;
use tokio::sync::{mpsc, oneshot};
use warp::{Reply, reply::Response};

use super::{
    admission::{CancelOnDrop, Ticket},
    cache::Recorder,
};
use crate::{
    answer::{Format, Head, Sink},
    budget::{Budget, Reservation},
    error::{Code, Error, Result},
};

const CHUNK_BYTES: usize = 32 << 10;
const CHUNKS_IN_FLIGHT: usize = 8;

pub struct Answer {
    pub head: Head,
    /// None for an answer from the cache.
    pub compute_time: Option<Duration>,
    pub body: Body,
}

pub enum Body {
    Whole(Bytes),
    /// `None` marks the end. A channel that closes without it belongs to a job that failed.
    Streamed(mpsc::Receiver<Option<Bytes>>),
}

impl Answer {
    pub fn into_response(self, guard: CancelOnDrop) -> Response {
        let chunks = match self.body {
            Body::Whole(bytes) => return Response::new(bytes.into()),
            Body::Streamed(chunks) => chunks,
        };
        // Whole lines would look like a whole file once saved, or over HTTP/1.0. A GIF lacks its trailer anyway.
        let torn_end = (self.head.format == Format::Ndjson).then_some(Bytes::from_static(b"{"));
        let stream = try_unfold((chunks, torn_end, guard), |(mut chunks, mut torn_end, guard)| async {
            let Some(message) = chunks.recv().await.or_else(|| torn_end.take().map(Some)) else {
                // Lets hyper send what it has before the error breaks the connection.
                tokio::task::yield_now().await;
                return Err("the job failed");
            };
            Ok(message.map(|chunk| (chunk, (chunks, torn_end, guard))))
        });
        warp::reply::stream(stream).into_response()
    }
}

/// Runs a job, and returns as soon as its answer has begun.
pub async fn run(
    ticket: &Ticket,
    recorder: Option<Recorder>,
    job: impl FnOnce(&Budget, &mut dyn Sink) -> Result<()> + Send + 'static,
    on_broken_stream: impl FnOnce(Error) + Send + 'static,
) -> Result<Answer> {
    let (reply, answer) = oneshot::channel();
    let on_its_thread = move |admitted: Result<&Ticket>| match admitted {
        Err(error) => drop(reply.send(Err(error))),
        Ok(ticket) => {
            let memory = ticket.budget.reservation();
            let mut sink = ResponseSink {
                ticket,
                head: None,
                buffer: Vec::new(),
                memory,
                reply: Some(reply),
                stream: None,
                recorder,
            };
            let outcome = job(&ticket.budget, &mut sink);
            sink.finish(outcome).unwrap_or_else(on_broken_stream);
        }
    };
    ticket.start(on_its_thread, drop);
    answer.await.unwrap_or_else(|_| Err(Error::new(Code::Internal, "the job panicked")))
}

struct ResponseSink<'a> {
    ticket: &'a Ticket,
    head: Option<Head>,
    buffer: Vec<u8>,
    memory: Reservation,
    /// Present until the answer has begun.
    reply: Option<oneshot::Sender<Result<Answer>>>,
    stream: Option<mpsc::Sender<Option<Bytes>>>,
    recorder: Option<Recorder>,
}

/// Bytes that count against the server's memory until they are sent.
struct Accounted(Vec<u8>, #[expect(dead_code, reason = "held for its drop")] Reservation);

impl AsRef<[u8]> for Accounted {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl ResponseSink<'_> {
    fn take_buffer(&mut self) -> Bytes {
        let memory = std::mem::replace(&mut self.memory, self.ticket.budget.reservation());
        Bytes::from_owner(Accounted(std::mem::take(&mut self.buffer), memory))
    }

    fn answer(&mut self, body: Result<Body>) {
        let compute_time = Some(self.ticket.budget.spent());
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

    /// Fails if it is too late to tell the client why.
    fn finish(mut self, outcome: Result<()>) -> Result<()> {
        match (self.recorder.take(), outcome.as_ref().map_err(Error::code)) {
            (Some(recorder), Ok(())) => recorder.keep(),
            (Some(recorder), Err(code)) if !matches!(code, Code::Busy | Code::Cancelled) => {
                recorder.give_up()
            }
            _ => {}
        }
        let rest = self.take_buffer();
        let Some(stream) = self.stream.take() else {
            self.answer(outcome.map(|()| Body::Whole(rest)));
            return Ok(());
        };
        outcome?;
        self.send(&stream, Some(rest))?;
        self.send(&stream, None)
    }
}

impl Sink for ResponseSink<'_> {
    fn begin(&mut self, head: Head) {
        self.recorder.iter_mut().for_each(|recorder| recorder.begin(&head));
        self.head = Some(head);
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.recorder = self.recorder.take().and_then(|recorder| recorder.record(bytes));
        self.memory.extend(&mut self.buffer, bytes)?;
        if self.stream.is_some() && self.buffer.len() >= CHUNK_BYTES { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        if self.stream.is_none() && self.ticket.try_to_begin_stream() {
            let (sender, receiver) = mpsc::channel(CHUNKS_IN_FLIGHT);
            self.stream = Some(sender);
            self.answer(Ok(Body::Streamed(receiver)));
        }
        // While the reader is behind, small frames gather into one chunk, and so does all that the cache takes.
        let worth_sending = |stream: &mpsc::Sender<_>| {
            stream.capacity() > 0 || self.buffer.len() >= CHUNK_BYTES && self.recorder.is_none()
        };
        let Some(stream) = self.stream.clone().filter(worth_sending) else { return Ok(()) };
        let chunk = self.take_buffer();
        self.send(&stream, Some(chunk))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        http::{admission::Admission, config::Config},
        request::{RawRequest, Settings},
    };

    #[tokio::test]
    async fn a_panic_costs_one_request() {
        let minute = Duration::from_secs(60);
        let admission = Admission::new(&Config {
            listen: ([127, 0, 0, 1], 0).into(),
            settings: Settings::LOCAL,
            cors_origins: Vec::new(),
            cache_bytes: 0,
            drain_time: minute,
            compute_time: minute,
            stream_time: minute,
            idle_time: minute,
            memory_bytes: 1 << 20,
            total_memory_bytes: 1 << 20,
            workers: 1,
            queue: 0,
            connections: 1,
        });
        // More panics than there are seats or memory for, each while holding the one worker.
        for _ in 0..20 {
            let ticket = admission.ticket();
            let held = ticket.clone();
            let answer = run(&ticket, None, move |_, _| panic!("{}", held.try_to_begin_stream()), drop).await;
            assert_eq!(answer.err().map(|error| error.code()), Some(Code::Internal));
        }
        let glider = RawRequest { body: Some("bo$2bo$3o!".into()), ..RawRequest::default() };
        let work = move |budget: &Budget, sink: &mut dyn Sink| {
            crate::answer::evolve(&glider.check(&Settings::LOCAL, budget)?, Format::Json, budget, sink)
        };
        assert!(run(&admission.ticket(), None, work, drop).await.is_ok());
    }
}
