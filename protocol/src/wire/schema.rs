//! Generates `docs/protocol.schema.json`, and holds the committed file to it.

use std::borrow::Cow;
use std::{env, fs};

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::json;

use super::client::ClientMessage;
use super::server::ServerMessage;
use crate::rules::ultimate::{
    Board as UltimateBoard, Moves as UltimateMoves, Square as UltimateSquare,
};
use crate::rules::{Board, Mark, Moves};
use crate::ultimate::write::Line;

macro_rules! schema {
    ($name:ident, $schema:tt) => {
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

schema!(Mark, { "description": "1 is X, who moves first; 2 is O.", "enum": [1, 2] });
schema!(Board, {
    "description": "Three rows, top row first: 0 empty, 1 X, 2 O.",
    "type": "array", "minItems": 3, "maxItems": 3,
    "items": { "type": "array", "minItems": 3, "maxItems": 3, "items": { "enum": [0, 1, 2] } },
});
schema!(Moves, {
    "description": "The squares played, in order.",
    "type": "array", "maxItems": 9, "uniqueItems": true,
    "items": { "type": "string", "pattern": "^[ABC][123]$" },
});
schema!(UltimateSquare, { "type": "string", "pattern": "^[A-I][1-9]$" });
schema!(UltimateBoard, {
    "description": "Nine rows, top row first: 0 empty, 1 X, 2 O.",
    "type": "array", "minItems": 9, "maxItems": 9,
    "items": { "type": "array", "minItems": 9, "maxItems": 9, "items": { "enum": [0, 1, 2] } },
});
schema!(UltimateMoves, {
    "description": "The squares played, in order.",
    "type": "array", "maxItems": 81, "uniqueItems": true,
    "items": { "$ref": "#/$defs/UltimateSquare" },
});

#[test]
fn the_committed_schema_is_current() {
    // Formats such as `uint32` are in no standard, and a strict validator refuses them.
    let without_formats = RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format")));
    let settings = SchemaSettings::draft2020_12().with_transform(without_formats);
    let mut generator = settings.for_serialize().into_generator();
    let either = [
        generator.subschema_for::<ClientMessage>(),
        generator.subschema_for::<ServerMessage>(),
        generator.subschema_for::<Line>(),
    ];
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A message of the ttt protocol, version 1",
        "description": "Later servers may add types, fields, and values of any enumeration.",
        "anyOf": either,
        "$defs": generator.take_definitions(true),
    });
    let text = format!("{schema:#}\n");

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/protocol.schema.json");
    if env::var_os("UPDATE_SCHEMA").is_some() {
        fs::write(path, &text).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap();
    assert!(committed == text, "run `UPDATE_SCHEMA=1 cargo test -p ttt-protocol schema`");
}
