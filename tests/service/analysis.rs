//! `/v1/analyze` and `lifecast analyze`.

use serde_json::{Value, json};

use crate::harness::{GLIDER, Server, lifecast};

fn analyze(server: &Server, query: &str) -> Value {
    server.get(&format!("/v1/analyze?{query}")).json()
}

#[test]
fn every_surface_gives_the_same_bytes() {
    let expected = concat!(
        r#"{"kind":"spaceship","settles_at":0,"period":4,"displacement":[1,1],"speed":"c/4 diagonal","#,
        r#""apgcode":"xq4_153","name":"glider","heat":4,"min_population":5,"max_population":5}"#,
        "\n"
    );
    let server = Server::start(&[]);
    assert_eq!(server.get(&format!("/v1/analyze?{GLIDER}")).text(), expected);
    assert_eq!(server.post("/v1/analyze", "bo$2bo$3o!\n").text(), expected);
    assert_eq!(server.post("/v1/analyze", r#"{"name":"glider"}"#).text(), expected);
    assert_eq!(lifecast(&["analyze", "--name", "glider"], b"").stdout, expected.as_bytes());
    let mut bytes = Vec::new();
    lifecast::Request::new().with("name", "glider").analyze(&mut bytes).unwrap();
    assert_eq!(bytes, expected.as_bytes());
}

#[test]
fn the_r_pentomino_leaves_its_famous_ash() {
    let ash = analyze(&Server::start(&[]), "name=r-pentomino");
    assert_eq!((&ash["kind"], &ash["settles_at"], &ash["period"]), (&json!("ash"), &json!(1103), &json!(2)));
    let tally = |apgcode, name, count| json!({"apgcode": apgcode, "name": name, "count": count});
    let census = [
        tally("xs4_33", "block", 8),
        tally("xq4_153", "glider", 6),
        tally("xp2_7", "blinker", 4),
        tally("xs6_696", "beehive", 4),
        tally("xs5_253", "boat", 1),
        tally("xs6_356", "ship", 1),
        tally("xs7_2596", "loaf", 1),
    ];
    assert_eq!(ash["census"], json!(census));
}

#[test]
fn fields_that_do_not_apply_are_left_out() {
    let server = Server::start(&[]);
    for (query, expected) in [
        ("name=diehard", json!({"kind": "extinct", "settles_at": 130, "name": "diehard"})),
        (
            "name=gosper-glider-gun",
            json!({"kind": "gun", "settles_at": 0, "period": 30, "name": "gosper-glider-gun"}),
        ),
        ("name=acorn&generations=1000", json!({"kind": "unknown", "generations": 1000})),
        ("cells=0,0&numbers=string", json!({"kind": "extinct", "settles_at": "1"})),
    ] {
        assert_eq!(analyze(&server, query), expected);
    }
}

#[test]
fn other_rules_and_worlds_have_fates_too() {
    let server = Server::start(&[]);
    let highlife = analyze(&server, "name=glider&rule=B36/S23");
    assert_eq!((&highlife["apgcode"], &highlife["name"]), (&json!("xq4_153"), &Value::Null));
    assert_eq!(analyze(&server, "cells=0,0;3,0;1,1;2,1&rule=B2/S")["speed"], "c orthogonal");
    assert_eq!(analyze(&server, &format!("{GLIDER}&width=6&height=9"))["name"], "glider");
    assert_eq!(analyze(&server, &format!("{GLIDER}&width=8&height=8&topology=box"))["name"], "block");

    // On the plane this line would die from its ends.
    let ring = analyze(&server, "cells=0,0;1,0;2,0;3,0&width=4&height=5&rule=B/S2");
    assert_eq!((&ring["kind"], &ring["apgcode"]), (&json!("still_life"), &Value::Null));
}

#[test]
fn a_finite_world_repeats_from_the_generation_named_and_no_sooner() {
    let server = Server::start(&[]);
    for (seed, topology) in (0..12).zip(["torus", "box"].into_iter().cycle()) {
        let query = format!("soup=24x24&random_seed={seed}&width=30&height=27&topology={topology}");
        let fate = analyze(&server, &query);
        let (start, period) = (fate["settles_at"].as_u64().unwrap(), fate["period"].as_u64().unwrap_or(1));
        let cells = |generation| server.state(&format!("{query}&generations={generation}"))["cells"].take();
        assert_eq!(cells(start), cells(start + period), "{query}");
        assert_ne!(cells(start - 1), cells(start - 1 + period), "{query}");
    }
}

#[test]
fn a_vast_tree_is_unknown_without_being_expanded() {
    let nodes: String =
        (4..=35).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4))).collect();
    let reply = Server::start(&[]).post("/v1/analyze", format!("[M2]\n**$**$\n{nodes}"));
    assert_eq!(reply.json(), json!({"kind": "unknown", "generations": 0}));
}

#[test]
fn warnings_and_errors_are_those_of_every_route() {
    let server = Server::start(&["--max-seconds", "1"]);
    assert_eq!(
        analyze(&server, "pattern=xs5_33")["warnings"],
        json!(["the apgcode says 5 cells, but spells 4"])
    );
    server.get("/v1/analyze").problem(400, "missing_seed", "no seed");
    server.get("/v1/analyze?soup=99x99&rule=B2/S").problem(422, "time_limit", "--max-seconds");
}
