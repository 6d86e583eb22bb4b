// A proxy in front of the server, whose WebSockets can go silent as when a phone changes network.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Starts one that lasts as long as the test `t`. */
export async function startProxy(t, server) {
  const lines = new Set();
  let isDown = false;

  const listener = createServer((browser) => {
    const upstream = connect(server.port, "127.0.0.1");
    const line = { sockets: [browser, upstream], isWebSocket: false, isSilent: false };
    lines.add(line);
    browser.once("data", (head) => {
      line.isWebSocket = head.toString().startsWith("GET /ws");
      line.isSilent = line.isWebSocket && isDown;
    });
    forward(line, browser, upstream);
    forward(line, upstream, browser);
  });
  t.after(() => {
    listener.close();
    for (const line of lines) line.sockets.forEach((socket) => socket.destroy());
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");

  const proxy = {
    url: (path = "/") => `http://lan.test:${listener.address().port}${path}`,

    /** The open WebSockets carry nothing more, for good. New ones work. */
    silence() {
      for (const line of lines) line.isSilent = line.isWebSocket;
    },

    /** The same, and new ones are silent too, until `mend`. */
    cut() {
      isDown = true;
      proxy.silence();
    },

    mend() {
      isDown = false;
    },
  };
  return proxy;
}

/** A silent line tells the other end nothing, not even that it has closed. */
function forward(line, from, to) {
  from.on("data", (bytes) => {
    if (!line.isSilent) to.write(bytes);
  });
  from.on("close", () => {
    if (!line.isSilent) to.end();
  });
  // A reset is followed by "close".
  from.on("error", () => {});
}

/** A visitor behind a proxy of its own, on a clock that tests can put forward. */
export async function visitByProxy(t, server, path = "/") {
  const proxy = await startProxy(t, server);
  const context = await server.browser();
  await context.clock.install();
  return { proxy, page: await server.visit(proxy.url(path), context) };
}

/** Lets the page find out by itself that its socket is dead: it asks, and gets no answer. */
export async function letSilenceBeNoticed(page) {
  await page.clock.fastForward(3000);
  await page.clock.fastForward(10_000);
}
