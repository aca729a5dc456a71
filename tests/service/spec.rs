//! The OpenAPI document and Swagger UI.

use serde_json::Value;

use crate::harness::{Server, lifecast};

#[test]
fn the_committed_document_is_the_served_one() {
    let committed = std::fs::read("openapi/openapi.json").unwrap();
    assert!(
        lifecast(&["openapi"], b"").stdout == committed,
        "run: cargo run -- openapi > openapi/openapi.json"
    );
    assert!(Server::start(&[]).get("/openapi.json").bytes() == committed);
}

#[test]
fn every_operation_works_with_its_examples() {
    let server = Server::start(&[]);
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let document = server.get("/openapi.json").json();
    for (template, operations) in document["paths"].as_object().unwrap() {
        for (method, operation) in operations.as_object().unwrap() {
            let (mut path, mut query) = (template.clone(), form_urlencoded::Serializer::new(String::new()));
            for parameter in operation["parameters"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|each| !each["example"].is_null())
            {
                let (name, example) = (text(&parameter["name"]), text(&parameter["example"]));
                match parameter["in"] == "path" {
                    true => path = path.replace(&format!("{{{name}}}"), &example),
                    false => _ = query.append_pair(&name, &example),
                }
            }
            let target = format!("{path}?{}", query.finish());
            let bodies = operation["requestBody"]["content"].as_object();
            let bodies = bodies.map_or(vec![String::new()], |types| {
                types.values().map(|each| text(&each["example"])).collect()
            });
            for body in bodies {
                let reply = server.send(&method.to_uppercase(), &target, &[], body.as_bytes());
                let media_type = reply.header("content-type").split(';').next().unwrap();
                assert!(
                    !reply.bytes().is_empty()
                        && operation["responses"]["200"]["content"][media_type].is_object(),
                    "{target}"
                );
            }
        }
    }
}

#[test]
fn swagger_ui_is_embedded() {
    let server = Server::start(&[]);
    assert_eq!(server.get("/docs").header("location"), "docs/");
    assert!(server.get("/docs/").text().contains("swagger-ui-bundle.js"));
    assert!(server.get("/docs/swagger-initializer.js").text().contains(r#""validatorUrl": "none""#));
}
