// Defines CodinGame's readline, print and printErr, and then runs the file that is the argument.
// This is given to `node -e`.

// @ts-nocheck: the type checker is set up for browsers, and this is the only file for Node.
/* global Buffer, process, require */

{
  const { readSync } = require("node:fs");
  const { pathToFileURL } = require("node:url");

  const chunk = Buffer.alloc(4096);
  let unread = "";

  globalThis.readline = () => {
    while (!unread.includes("\n")) {
      const count = readSync(0, chunk);
      if (count === 0) process.exit();
      unread += chunk.toString("ascii", 0, count);
    }
    const end = unread.indexOf("\n");
    const line = unread.slice(0, end);
    unread = unread.slice(end + 1);
    return line;
  };
  globalThis.print = console.log;
  globalThis.printErr = console.error;

  import(pathToFileURL(process.argv[1]));
}
