//! HTTP as clients expect it: HEAD, compression, CORS, validators and the cache.

use std::io::{BufRead, BufReader, Read};

use crate::{
    harness::{ENDLESS, Server, eventually},
    limits::gzipped,
};

const GIF: &str = "/v1/evolve.gif?soup=200x200&width=200&height=200&generations=300";

#[test]
fn head_is_get_without_the_body() {
    let server = Server::start(&[]);
    for path in ["/v1/evolve?name=glider", "/v1/patterns", "/", "/healthz"] {
        let (head, get) = (server.send("HEAD", path, &[], b""), server.get(path));
        assert!(
            head.bytes().is_empty() && head.header("content-length") == get.bytes().len().to_string(),
            "{path}"
        );
    }
    let endless = server.send("HEAD", &format!("/v1/evolve.gif?{ENDLESS}&step=1e14"), &[], b"");
    assert_eq!(endless.header("content-type"), "image/gif");
    eventually(|| server.metric("workers_busy") == 0);
}

#[test]
fn text_is_compressed_for_those_who_ask() {
    let server = Server::start(&[]);
    let asking = |path: &str, codings| server.send("GET", path, &[("accept-encoding", codings)], b"");
    for path in ["/v1/evolve?soup=99x99", "/v1/evolve.ndjson?soup=99x99&generations=9", "/openapi.json"] {
        let (packed, mut text) = (asking(path, "br, gzip"), Vec::new());
        flate2::read::GzDecoder::new(packed.bytes()).read_to_end(&mut text).unwrap();
        assert!(
            packed.header("content-encoding") == "gzip" && text == asking(path, "gzip;q=0").bytes(),
            "{path}"
        );
    }
    assert_eq!(asking(GIF, "gzip").header("content-encoding"), "");
}

#[test]
fn a_compressed_stream_still_streams() {
    let server = Server::start(&[]);
    let request =
        format!("GET /v1/evolve.ndjson?{ENDLESS}&step=1e14 HTTP/1.0\r\nAccept-Encoding: gzip\r\n\r\n");
    let mut stream = BufReader::new(server.connect(&request));
    assert!((&mut stream).lines().any(|line| line.unwrap().is_empty()));
    let first_line = BufReader::new(flate2::bufread::GzDecoder::new(stream)).lines().next();
    assert!(first_line.unwrap().unwrap().ends_with("]]}"));
}

#[test]
fn bodies_may_be_gzipped() {
    let server = Server::start(&[]);
    let post = |coding| {
        server.send("POST", "/v1/evolve", &[("content-encoding", coding)], &gzipped(br#"{"name":"glider"}"#))
    };
    assert_eq!(post("gzip").json()["population"], 5);
    post("br").problem(415, "unsupported_encoding", "gzip");
}

#[test]
fn cors_is_opt_in_and_covers_errors() {
    let allowed = |server: &Server, method, path, origin| {
        let headers = [("origin", origin), ("access-control-request-method", "POST")];
        server.send(method, path, &headers, b"").header("access-control-allow-origin").to_owned()
    };
    let (closed, open) =
        (Server::start(&[]), Server::start(&["--cors-origin", "https://a.example,https://b.example"]));
    for (method, path) in [
        ("GET", "/v1/evolve?name=glider"),
        ("GET", "/v1/evolve?name=nothing"),
        ("GET", "/nothing"),
        ("OPTIONS", "/v1/evolve"),
    ] {
        assert_eq!(allowed(&open, method, path, "https://b.example"), "https://b.example");
        assert_eq!(
            allowed(&open, method, path, "https://c.example")
                + &allowed(&closed, method, path, "https://b.example"),
            ""
        );
    }
}

#[test]
fn a_known_answer_is_not_sent_or_computed_again() {
    let (server, replica) = (Server::start(&[]), Server::start(&[]));
    for path in [GIF, "/v1/evolve?name=glider", "/v1/analyze?name=glider", "/v1/patterns", "/docs/", "/"] {
        let first = server.get(path);
        let again = replica.send(
            "GET",
            path,
            &[("if-none-match", &format!("\"other\", {}", first.header("etag")))],
            b"",
        );
        assert!(
            again.status == 304
                && again.body.is_empty()
                && again.header("cache-control") == first.header("cache-control"),
            "{path}"
        );
    }
    assert_eq!(replica.metric("jobs_total"), 0);

    let tag = |server: &Server, accept| {
        server.send("GET", "/v1/evolve?name=glider", &[("accept", accept)], b"").header("etag").to_owned()
    };
    assert!(
        tag(&server, "*/*") != tag(&server, "image/gif")
            && tag(&server, "*/*") != tag(&Server::start(&["--torus", "9x9"]), "*/*")
    );
    assert_eq!(
        [server.post("/v1/evolve", "o!").header("etag"), server.get("/v1/evolve").header("etag")],
        ["", ""]
    );
}

#[test]
fn requests_that_come_together_are_computed_once() {
    let server = Server::start(&["--cache-mib", "64"]);
    // The first client never reads.
    let _stalled = server.begin(GIF);
    let bodies = std::thread::scope(|scope| {
        [(); 8]
            .map(|()| scope.spawn(|| server.get(GIF).bytes().to_vec()))
            .map(|thread| thread.join().unwrap())
    });
    let uncached = Server::start(&[]).get(GIF);
    assert!(bodies.iter().all(|body| body == uncached.bytes()));
    assert!(server.metric("jobs_total") == 1 && server.get(GIF).header("server-timing").contains("hit"));
}

#[test]
fn the_cache_keeps_to_its_size() {
    let server = Server::start(&["--cache-mib", "1"]);
    (0..40).for_each(|seed| _ = server.get(&format!("/v1/evolve?soup=150x150&random_seed={seed}")).bytes());
    assert!((500_000..=1 << 20).contains(&server.metric("cache_bytes")));
    let too_large = "/v1/evolve?soup=400x400";
    assert!(
        server.get(too_large).bytes() == server.get(too_large).bytes()
            && server.metric("cache_hits_total") == 0
    );
}
