// The play-off's page. It opens on the show, so that nobody sees the end before its time.

import { chooseGames, stepGames, stepMoves } from "./replay.js";
import { byId, results, showData } from "./results.js";
import { Show } from "./show/show.js";
import { drawTables, showTable } from "./tables.js";

/**
 * What a key or a button does. A presenter's clicker sends PageUp and PageDown.
 * @type {{keys: string[], button?: string, run(): void}[]}
 */
const ACTIONS = [
  { keys: ["ArrowLeft", "PageUp"], button: "back", run: () => stepMoves(-1) },
  { keys: ["ArrowRight", "PageDown"], button: "forward", run: () => stepMoves(1) },
  { keys: ["ArrowUp"], button: "earlier", run: () => stepGames(-1) },
  { keys: ["ArrowDown"], button: "later", run: () => stepGames(1) },
  { keys: ["Home"], run: () => stepMoves(-Infinity) },
  { keys: ["End"], run: () => stepMoves(Infinity) },
  { keys: ["s", "S"], button: "show-standings", run: () => showTable("standings") },
  { keys: ["c", "C"], button: "show-crosstable", run: () => showTable("crosstable") },
  { keys: [], button: "open-show", run: openShow },
];

/** @type {Show | undefined} */
let openedShow;

function openShow() {
  openedShow = new Show(showData(), { label: "Tables", run: closeShow });
  byId("tables-page").hidden = true;
  document.body.append(openedShow.element);
}

function closeShow() {
  openedShow?.close();
  openedShow = undefined;
  byId("tables-page").hidden = false;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (openedShow || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = ACTIONS.find(({ keys }) => keys.includes(event.key));
  if (!action) return;
  event.preventDefault();
  action.run();
}

addEventListener("keydown", onKeyDown);
for (const { button, run } of ACTIONS) {
  if (button) byId(button).addEventListener("click", run);
}
drawTables();
chooseGames(results.standings.at(0)?.player ?? "");
openShow();
