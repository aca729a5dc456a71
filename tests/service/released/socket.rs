//! The editor's socket.

use serde_json::json;
use tungstenite::Message;

use super::recording::cases;
use crate::{harness::Server, live::Editor};

#[test]
fn sessions_get_the_same_replies() {
    let server = Server::start(&[]);
    for session in cases("socket.jsonl", 51).chunk_by(|a, b| a.text("session") == b.text("session")) {
        let mut editor = Editor::new(&server);
        for case in session {
            let parts = case.recorded["uploads"].as_array().into_iter().flatten();
            for upload in parts.map(|part| Vec::from(part.as_str().unwrap())).chain(case.body()) {
                editor.0.send(Message::binary(upload)).unwrap();
            }
            let (header, payload) = editor.ask(case.recorded["send"].clone());
            case.check_json(&header, &case.recorded["header"]);
            case.check(&payload);
        }
    }
}

#[test]
fn stop_cancels_a_running_command() {
    let server = Server::start(&[]);
    let mut editor = Editor::new(&server);
    editor.ask(json!({"do": "load", "request": {"soup": "99x99", "rule": "B2/S:T99,99"}}));
    editor.send(json!({"do": "step", "generations": "1000000000000000"}));
    assert_eq!(editor.ask(json!({"do": "stop"})).0["error"]["code"], "cancelled");
    assert_eq!(editor.receive().0["error"]["code"], "cancelled");
    assert_eq!(editor.ask(json!({"do": "view"})).0["generation"], "0");
}
