// Bot authors who write JavaScript check their messages with Ajv, which is strict about schemas.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Ajv2020 } from "ajv/dist/2020.js";

import schema from "../../docs/protocol.schema.json" with { type: "json" };

test("Ajv loads the schema as it is", () => {
  const ajv = new Ajv2020().addSchema(schema, "ttt");
  const isClientMessage = ajv.getSchema("ttt#/$defs/ClientMessage");
  const isServerMessage = ajv.getSchema("ttt#/$defs/ServerMessage");
  assert.ok(isClientMessage({ type: "move", game: 1, square: "B2" }));
  assert.ok(!isClientMessage({ type: "move", game: -1, square: "B2" }));
  assert.ok(isServerMessage({ type: "pong" }));
});
