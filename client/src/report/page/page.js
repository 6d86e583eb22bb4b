// The play-off's page: it draws the standings and the crosstable, and replays the games.
// Names come from strangers, so text is only ever set as text.

/**
 * The data that html.rs and games.rs put into the page, under the names of their types.
 *
 * @typedef {object} RankRow
 * @property {number} rank
 * @property {string} player
 * @property {number} points
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 *
 * @typedef {object} Ending
 * @property {number[]} line The squares of the winning line.
 * @property {string} result
 * @property {{side: "x" | "o", what: string} | null} forfeit
 *
 * @typedef {object} PackedGames
 * @property {string[]} names
 * @property {[number, number, string][]} series Two players, and their games as games.rs packs them.
 * @property {Ending[]} endings
 *
 * @typedef {object} PageData
 * @property {RankRow[]} standings
 * @property {([number, number] | null)[][]} crosstable Points for and against, by standing.
 * @property {PackedGames} games
 * @property {{file: string, error: string, player?: string}[]} excluded
 * @property {boolean} partial
 */

/**
 * @typedef {object} Replay
 * @property {string} x
 * @property {string} o
 * @property {string} squares The moves as digits, in reading order from 0.
 * @property {Ending} ending
 */

/**
 * What a key or a button does.
 * @typedef {object} Action
 * @property {string[]} keys
 * @property {string} [button] The id of its button.
 * @property {() => void} run
 */

/** The value that chooses no player in particular. */
const ANYONE = "";

/** @type {PageData} */
const results = JSON.parse(byId("results").textContent ?? "");
const allGames = unpack(results.games);
const playerSelect = /** @type {HTMLSelectElement} */ (byId("player"));
const opponentSelect = /** @type {HTMLSelectElement} */ (byId("opponent"));

const shown = {
  /** The games of the chosen players. */
  games: allGames,
  /** Which of them is shown. */
  gameIndex: 0,
  /** How many of its moves are on the board. */
  moveCount: 0,
};

/**
 * @param {PackedGames} packed
 * @returns {Replay[]}
 */
function unpack({ names, series, endings }) {
  return series.flatMap(([first, second, games]) =>
    games.split(" ").map((game, index) => {
      const [x, o] = index % 2 === 0 ? [first, second] : [second, first];
      const [squares, ending] = game.split(":");
      return { x: names[x], o: names[o], squares, ending: endings[Number(ending)] };
    }),
  );
}

// Elements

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
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

// The tables

/**
 * Writes 1.5 as "1½", and 0.5 as "½".
 * @param {number} points
 */
function pointsText(points) {
  if (Number.isInteger(points)) return `${points}`;
  if (points < 1) return "½";
  return `${Math.floor(points)}½`;
}

/**
 * A button that replays the games of `player` against `opponent`.
 * @param {string} label
 * @param {string} player
 * @param {string} opponent
 */
function replayButton(label, player, opponent) {
  const button = element("button", "", label);
  button.title = `${player} against ${opponent === ANYONE ? "anyone" : opponent}`;
  button.addEventListener("click", () => {
    playerSelect.value = player;
    opponentSelect.value = opponent;
    chooseGames();
  });
  return button;
}

function drawSummary() {
  const { standings, partial } = results;
  const counts = `${standings.length} players, ${allGames.length} games`;
  byId("summary").textContent = partial ? `Partial: stopped early. ${counts}` : counts;
  byId("summary").classList.toggle("partial", partial);
}

function drawExcluded() {
  const { excluded } = results;
  byId("excluded").hidden = excluded.length === 0;
  byId("excluded-count").textContent = `Did not load: ${excluded.length}`;
  for (const { file, error, player } of excluded) {
    byId("excluded-list").append(element("li", "", `${player ?? file}: ${error}`));
  }
}

function drawStandings() {
  // The bars are measured against the leader's points, which may be none.
  const fullBar = results.standings[0]?.points || 1;
  for (const { rank, player, points, wins, draws, losses } of results.standings) {
    const bar = element("div", "");
    bar.style.width = `${(100 * points) / fullBar}%`;
    const row = element("tr", rank === 1 ? "first" : "");
    row.append(
      element("td", "", `${rank}`),
      element("th", "name", replayButton(player, player, ANYONE)),
      element("td", "points", pointsText(points)),
      element("td", "share", bar),
      element("td", "", `${wins}`),
      element("td", "", `${draws}`),
      element("td", "", `${losses}`),
    );
    byId("standings-rows").append(row);
  }
}

function drawCrosstable() {
  byId("crosstable-head").append(element("th", "name", "Player"));
  for (const [row, { player }] of results.standings.entries()) {
    byId("crosstable-head").append(element("th", "", `${row + 1}`));
    const name = element("th", "name", replayButton(`${row + 1}. ${player}`, player, ANYONE));
    const cells = results.standings.map((_, column) => crosstableCell(row, column));
    byId("crosstable-rows").append(element("tr", "", name, ...cells));
  }
}

/**
 * @param {number} row
 * @param {number} column
 */
function crosstableCell(row, column) {
  const score = results.crosstable[row][column];
  if (!score) return element("td", row === column ? "self" : "");

  const [pointsFor, pointsAgainst] = score;
  const player = results.standings[row].player;
  const opponent = results.standings[column].player;
  const cell = element("td", "", replayButton(pointsText(pointsFor), player, opponent));
  cell.classList.toggle("ahead", pointsFor > pointsAgainst);
  cell.classList.toggle("behind", pointsFor < pointsAgainst);
  return cell;
}

/** @param {"standings" | "crosstable"} wanted */
function showTable(wanted) {
  for (const table of ["standings", "crosstable"]) {
    byId(table).hidden = table !== wanted;
    byId(`show-${table}`).setAttribute("aria-pressed", `${table === wanted}`);
  }
}

// The replay

/**
 * The side that makes a move.
 * @param {number} ply How many moves came before it.
 */
function sideOf(ply) {
  return ply % 2 === 0 ? "x" : "o";
}

/**
 * @param {number[]} moves
 * @param {number[]} winningLine
 */
function drawBoard(moves, winningLine) {
  const squares = Array.from({ length: 9 }, () => element("div", ""));
  for (const [ply, square] of moves.entries()) {
    const side = sideOf(ply);
    squares[square].textContent = side.toUpperCase();
    squares[square].classList.add(side);
    squares[square].classList.toggle("last", ply === moves.length - 1);
    squares[square].classList.toggle("winning", winningLine.includes(square));
  }
  const labels = squares.map((square) => square.textContent || "empty");
  byId("board").replaceChildren(...squares);
  byId("board").setAttribute("aria-label", labels.join(", "));
}

/** @param {Replay} game */
function drawGame(game) {
  const { games, gameIndex, moveCount } = shown;
  const moves = Array.from(game.squares.slice(0, moveCount), Number);
  if (moveCount === game.squares.length) {
    const { line, result, forfeit } = game.ending;
    drawBoard(moves, line);
    byId("status").textContent = result;
    byId("detail").textContent = forfeit ? `${game[forfeit.side]} ${forfeit.what}` : "";
  } else {
    drawBoard(moves, []);
    byId("status").textContent = `${game[sideOf(moveCount)]} to move`;
    byId("detail").textContent = moveCount === 0 ? "Press → to replay this game." : "";
  }
  byId("x").textContent = `X ${game.x}`;
  byId("o").textContent = `O ${game.o}`;
  byId("move-number").textContent = `Move ${moveCount} of ${game.squares.length}`;
  byId("game-number").textContent = `Game ${gameIndex + 1} of ${games.length}`;
}

function drawNoGames() {
  drawBoard([], []);
  byId("status").textContent = "No games";
  byId("detail").textContent = "";
  byId("x").textContent = "X ";
  byId("o").textContent = "O ";
  byId("move-number").textContent = "Move 0 of 0";
  byId("game-number").textContent = "Game 0 of 0";
}

/** Replays the games of the players that the two lists name. */
function chooseGames() {
  const names = [playerSelect.value, opponentSelect.value].filter((name) => name !== ANYONE);
  shown.games = allGames.filter((game) =>
    names.every((name) => name === game.x || name === game.o),
  );
  if (shown.games.length === 0) {
    drawNoGames();
  } else {
    goToGame(0);
  }
}

/** @param {number} index Past either end, it wraps around. */
function goToGame(index) {
  const count = shown.games.length;
  if (count === 0) return;
  shown.gameIndex = (index + count) % count;
  goToMove(0);
}

/** @param {number} moveCount Past either end, it stops there. */
function goToMove(moveCount) {
  if (shown.games.length === 0) return;
  const game = shown.games[shown.gameIndex];
  shown.moveCount = Math.max(0, Math.min(moveCount, game.squares.length));
  drawGame(game);
}

// Keys and buttons

/**
 * A presenter's clicker sends PageUp and PageDown.
 * @type {Action[]}
 */
const ACTIONS = [
  { keys: ["ArrowLeft", "PageUp"], button: "back", run: () => goToMove(shown.moveCount - 1) },
  {
    keys: ["ArrowRight", "PageDown"],
    button: "forward",
    run: () => goToMove(shown.moveCount + 1),
  },
  { keys: ["ArrowUp"], button: "earlier", run: () => goToGame(shown.gameIndex - 1) },
  { keys: ["ArrowDown"], button: "later", run: () => goToGame(shown.gameIndex + 1) },
  { keys: ["Home"], run: () => goToMove(0) },
  { keys: ["End"], run: () => goToMove(Infinity) },
  { keys: ["s", "S"], button: "show-standings", run: () => showTable("standings") },
  { keys: ["c", "C"], button: "show-crosstable", run: () => showTable("crosstable") },
];

/**
 * Only these keys still work the replay while a drop-down list of players has the focus. The list
 * keeps all others, since letters and the up and down arrows choose a player in it.
 */
const KEYS_TAKEN_FROM_LISTS = ["ArrowLeft", "ArrowRight", "PageUp", "PageDown"];

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isInList = event.target instanceof HTMLSelectElement;
  if (isInList && !KEYS_TAKEN_FROM_LISTS.includes(event.key)) return;

  const action = ACTIONS.find(({ keys }) => keys.includes(event.key));
  if (!action) return;
  event.preventDefault();
  action.run();
}

function setUpControls() {
  document.addEventListener("keydown", onKeyDown);
  for (const { button, run } of ACTIONS) {
    if (button) byId(button).addEventListener("click", run);
  }
  for (const select of [playerSelect, opponentSelect]) {
    select.append(new Option("anyone", ANYONE));
    for (const { player } of results.standings) {
      select.append(new Option(player, player));
    }
    select.addEventListener("change", chooseGames);
  }
}

// The style sheet sizes the tables by the number of players.
document.body.style.setProperty("--players", `${results.standings.length}`);
setUpControls();
drawSummary();
drawExcluded();
drawStandings();
drawCrosstable();
chooseGames();
