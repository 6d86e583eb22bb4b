// Makes elements. Names come from strangers, so text is only ever set as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * A name keeps its own direction, whatever stands beside it.
 * @param {string} name
 */
export function nameElement(name) {
  const made = make("span", "show-name", name);
  made.dir = "auto";
  return made;
}

/**
 * @param {number[]} moves Squares in reading order, from 0.
 * @param {number[]} line Those of three in a row.
 */
export function boardElement(moves, line) {
  const squares = Array.from({ length: 9 }, () => make("span", ""));
  for (const [ply, square] of moves.entries()) {
    squares[square].dataset.side = ply % 2 === 0 ? "X" : "O";
    squares[square].classList.toggle("is-last", ply === moves.length - 1);
    squares[square].classList.toggle("is-winning", line.includes(square));
  }
  const board = make("span", "show-board", ...squares);
  board.setAttribute("role", "img");
  board.setAttribute("aria-label", squares.map((one) => one.dataset.side ?? "empty").join(", "));
  return board;
}
