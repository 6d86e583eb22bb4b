// The play-off page. Names come from strangers, so text is only ever set as text.

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string} player
 * @property {number} points
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 *
 * @typedef {object} Game
 * @property {string} x
 * @property {string} o
 * @property {number[]} moves Squares in reading order, from 0.
 * @property {number[]} line The squares of the winning line.
 * @property {string} result
 * @property {string | null} forfeit
 *
 * @typedef {object} Results
 * @property {Standing[]} standings
 * @property {([number, number] | null)[][]} crosstable Points for and against, by standing.
 * @property {Game[]} games
 * @property {{file: string, error: string}[]} excluded
 * @property {boolean} partial
 */

/** @param {string} id */
function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @type {Results} */
const results = JSON.parse(byId("results").textContent ?? "");
const playerChoice = /** @type {HTMLSelectElement} */ (byId("player"));
const opponentChoice = /** @type {HTMLSelectElement} */ (byId("opponent"));
const replay = { games: results.games, index: 0, step: 0 };

/** @param {number} points */
function halves(points) {
  return Number.isInteger(points) ? `${points}` : `${Math.floor(points) || ""}½`;
}

/**
 * A button that replays the games of `player` against `opponent`, or against anyone.
 * @param {string} label
 * @param {string} player
 */
function gamesButton(label, player, opponent = "") {
  const button = element("button", "", label);
  button.title = `${player} against ${opponent || "anyone"}`;
  button.addEventListener("click", () => {
    playerChoice.value = player;
    opponentChoice.value = opponent;
    chooseGames();
  });
  return button;
}

function drawStandings() {
  const most = results.standings[0]?.points || 1;
  for (const { rank, player, points, wins, draws, losses } of results.standings) {
    const bar = element("div", "");
    bar.style.width = `${(100 * points) / most}%`;
    byId("standings-rows").append(
      element(
        "tr",
        rank === 1 ? "first" : "",
        element("td", "", `${rank}`),
        element("th", "name", gamesButton(player, player)),
        element("td", "points", halves(points)),
        element("td", "share", bar),
        ...[wins, draws, losses].map((count) => element("td", "", `${count}`)),
      ),
    );
  }
}

function drawCrosstable() {
  const names = results.standings.map(({ player }) => player);
  byId("crosstable-head").append(
    element("th", "name", "Player"),
    ...names.map((_, column) => element("th", "", `${column + 1}`)),
  );
  names.forEach((player, row) => {
    const cells = names.map((opponent, column) => {
      const score = results.crosstable[row]?.[column];
      if (!score) return element("td", row === column ? "self" : "");
      const [own, other] = score;
      const lead = own > other ? "ahead" : own < other ? "behind" : "";
      return element("td", lead, gamesButton(halves(own), player, opponent));
    });
    const name = element("th", "name", gamesButton(`${row + 1}. ${player}`, player));
    byId("crosstable-rows").append(element("tr", "", name, ...cells));
  });
}

function drawSummary() {
  const { standings, games, excluded, partial } = results;
  const counts = `${standings.length} players, ${games.length} games`;
  byId("summary").textContent = partial ? `Partial: stopped early. ${counts}` : counts;
  byId("summary").classList.toggle("partial", partial);
  byId("excluded").hidden = excluded.length === 0;
  byId("excluded-count").textContent = `Did not load: ${excluded.length}`;
  byId("excluded-list").append(...excluded.map(({ file, error }) => element("li", "", `${file}: ${error}`)));
}

/** @param {"standings" | "crosstable"} wanted */
function showTable(wanted) {
  for (const table of ["standings", "crosstable"]) {
    byId(table).hidden = table !== wanted;
    byId(`show-${table}`).setAttribute("aria-pressed", `${table === wanted}`);
  }
}

/**
 * @param {Game | undefined} game
 * @param {number} step
 */
function drawBoard(game, step) {
  const played = game?.moves.slice(0, step) ?? [];
  const line = step === game?.moves.length ? game.line : [];
  const squares = Array.from({ length: 9 }, (_, square) => {
    const turn = played.indexOf(square);
    if (turn < 0) return element("div", "");
    const mark = turn % 2 ? "o" : "x";
    const made = element("div", mark, mark.toUpperCase());
    made.classList.toggle("last", turn === step - 1);
    made.classList.toggle("winning", line.includes(square));
    return made;
  });
  byId("board").replaceChildren(...squares);
  byId("board").setAttribute("aria-label", squares.map((square) => square.textContent || "empty").join(", "));
}

function drawReplay() {
  const { games, index, step } = replay;
  const game = games[index];
  const over = step === game?.moves.length;
  drawBoard(game, step);
  byId("x").textContent = `X ${game?.x ?? ""}`;
  byId("o").textContent = `O ${game?.o ?? ""}`;
  byId("status").textContent = !game ? "No games" : over ? game.result : `${step % 2 ? game.o : game.x} to move`;
  byId("detail").textContent = over ? game.forfeit : game && step === 0 ? "Press → to replay this game." : "";
  byId("move-number").textContent = `Move ${step} of ${game?.moves.length ?? 0}`;
  byId("game-number").textContent = `Game ${game ? index + 1 : 0} of ${games.length}`;
}

function chooseGames() {
  const wanted = [playerChoice.value, opponentChoice.value].filter(Boolean);
  replay.games = results.games.filter(({ x, o }) => wanted.every((name) => name === x || name === o));
  goToGame(0);
}

/** @param {number} index */
function goToGame(index) {
  replay.index = (index + replay.games.length) % replay.games.length || 0;
  goToStep(0);
}

/** @param {number} step */
function goToStep(step) {
  replay.step = Math.max(0, Math.min(step, replay.games[replay.index]?.moves.length ?? 0));
  drawReplay();
}

/**
 * Each action, with its keys and the id of its button. A presenter's clicker sends PageUp and PageDown.
 * @type {{keys: string[], button?: string, run: () => void}[]}
 */
const actions = [
  { keys: ["ArrowLeft", "PageUp"], button: "back", run: () => goToStep(replay.step - 1) },
  { keys: ["ArrowRight", "PageDown"], button: "forward", run: () => goToStep(replay.step + 1) },
  { keys: ["ArrowUp"], button: "earlier", run: () => goToGame(replay.index - 1) },
  { keys: ["ArrowDown"], button: "later", run: () => goToGame(replay.index + 1) },
  { keys: ["Home"], run: () => goToStep(0) },
  { keys: ["End"], run: () => goToStep(Infinity) },
  { keys: ["s", "S"], button: "show-standings", run: () => showTable("standings") },
  { keys: ["c", "C"], button: "show-crosstable", run: () => showTable("crosstable") },
];

for (const { button, run } of actions) {
  if (button) byId(button).addEventListener("click", run);
}

document.addEventListener("keydown", (event) => {
  const action = actions.find(({ keys }) => keys.includes(event.key));
  // A list of players keeps the keys that choose from it.
  const choosing = event.target instanceof HTMLSelectElement && !/^(Arrow(Left|Right)|Page)/.test(event.key);
  if (!action || choosing || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action.run();
});

for (const choice of [playerChoice, opponentChoice]) {
  choice.append(new Option("anyone", ""), ...results.standings.map(({ player }) => new Option(player, player)));
  choice.addEventListener("change", chooseGames);
}

document.body.style.setProperty("--players", `${results.standings.length}`);
drawSummary();
drawStandings();
drawCrosstable();
drawReplay();
