// What the session lends to each of its activities.

import type { Connection } from "./connection.js";
import type { Identities } from "./identity.js";
import type { Emit, KeyValueStorage } from "./types.js";

export type Context = {
  connection: Connection;
  identities: Identities;
  storage: KeyValueStorage;
  emit: Emit;
};
