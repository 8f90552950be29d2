// The kinds of step, in the order of solvers.StepKind.
const [PLACE, DEAD_END, SOLUTION, SQUARE, COLUMN, RISING, FALLING, LINE] = [0, 1, 2, 3, 4, 5, 6, 7];
// The findings, in the order of trace.Finding.
const [
  NOTHING, REFUSED, HARMLESS, OFF_BOARD, OTHER_IS_BLOCKED, GIVEN_NOT_REACHED, SQUARE_IS_BLOCKED, GIVEN_ATTACKS,
  NOT_CHECKED, FORCED_TOGETHER, CONTRADICTION,
] = Array(11).keys();
const LETTERS_IN_STEP = 8;
const n = play.N, given = play.Placed ?? [], blocked = play.Blocked ?? [];
const byId = (id) => document.getElementById(id);
const spelled = (number) => number.toLocaleString("en");
const named = (square) => `${square.Row},${square.Col}`;
const same = (a, b) => a.Row === b.Row && a.Col === b.Col;
const squares = Array.from({ length: n * n }, (_, i) => ({ Row: Math.floor(i / n), Col: i % n }));

// For each kind of flag: its name, how many there are, and the one that a square has.
const families = {
  [COLUMN]: { name: "column", count: n, of: (s) => s.Col },
  [RISING]: { name: "diagonal /", count: 2 * n - 1, of: (s) => s.Row + s.Col },
  [FALLING]: { name: "diagonal \\", count: 2 * n - 1, of: (s) => s.Row - s.Col + n - 1 },
};
const attacks = (a, b) => a.Row === b.Row || Object.values(families).some((f) => f.of(a) === f.of(b));

function add(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

const looksForSquare = (step) => step?.kind > SOLUTION && step.kind < LINE;
const namesAttacker = (step) => [REFUSED, NOT_CHECKED, FORCED_TOGETHER].includes(step?.finding);

function describe(step) {
  const square = named(step.square), queen = named(step.queen);
  switch (step.kind) {
    case PLACE:
      return `Place a queen on ${square}.${whyAttacked(step)}`;
    case DEAD_END:
      if (step.finding !== FORCED_TOGETHER) return "This is a dead end, so go back.";
      return `The forced queens on ${queen} and ${square} attack each other. This is a dead end, so go back.`;
    case SOLUTION:
      return "This is a solution.";
    case SQUARE:
      return `For ${square}, look at ${named(step.other)}. ${foundForSquare(step)}`;
    case LINE:
      if (step.square.Row < 0) return `Look at column ${step.square.Col}. ${foundInLine(step)}`;
      return `Look at row ${step.square.Row}. ${foundInLine(step)}`;
    default:
      return `For ${square}, read the one entry for its ${families[step.kind].name}. ${foundForSquare(step)}`;
  }
}

// Says why a queen is placed on an attacked square.
function whyAttacked({ finding, queen }) {
  const attack = `The queen on ${named(queen)} attacks it`;
  if (finding === NOT_CHECKED) return ` ${attack}, but this solver checks only full boards.`;
  if (finding === FORCED_TOGETHER) return ` ${attack}, but both were forced: each had the last open square of a line.`;
  return "";
}

function foundInLine({ finding, bad }) {
  if (finding === CONTRADICTION) return "No square is open, since the given queens cannot all stand.";
  return bad ? "No square is open." : "Some square is open.";
}

function foundForSquare(step) {
  const square = named(step.square), queen = named(step.queen), atSquare = step.kind === SQUARE;
  const noQueen = atSquare ? "No queen is there" : "It has no queen so far";
  switch (step.finding) {
    case REFUSED: return `The queen ${atSquare ? "there" : `on ${queen}`} attacks ${square}.`;
    case HARMLESS: return `The queen there does not attack ${square}.`;
    case OFF_BOARD: return "That is off the board.";
    case OTHER_IS_BLOCKED: return "That is blocked, so it has no queen.";
    case GIVEN_NOT_REACHED: return `It is not marked, since the search has yet to place the given queen on ${queen}.`;
    case SQUARE_IS_BLOCKED: return `${noQueen}, but ${square} is blocked.`;
    case GIVEN_ATTACKS: return `${noQueen}, but the given queen on ${queen} attacks ${square}.`;
    default: return `${noQueen}.`;
  }
}

// A Panel follows one solver's steps.
class Panel {
  constructor(search, longest) {
    this.search = search;
    this.kept = search.Steps.length / LETTERS_IN_STEP;
    this.total = stepsIn(search);
    this.root = byId("solvers").appendChild(byId("panel").content.firstElementChild.cloneNode(true));
    this.find("h2").textContent = search.Name;
    this.find(".summary").textContent = search.Summary;
    this.root.style.setProperty("--n", n);
    this.cells = squares.map(() => add(this.find(".board"), "div"));
    for (const edge of [".rows", ".columns"]) {
      for (let number = 0; number < n; number++) add(this.find(edge), "span", "", number);
    }

    add(byId("race"), "strong", "", search.Name);
    const whole = add(add(byId("race"), "div", "track"), "div", "whole");
    whole.style.width = `${(100 * this.total) / longest}%`;
    this.bar = add(whole, "div", "part");
    add(byId("race"), "span", "number", spelled(this.total));

    const steps = Array.from({ length: this.kept }, (_, i) => this.stepAt(i));
    const kinds = new Set(steps.map((step) => step.kind));
    this.looksAhead = kinds.has(LINE);
    this.judgesLate = kinds.has(SQUARE) && this.looksUpFromFullBoards();
    this.flags = [COLUMN, RISING, FALLING].filter((kind) => kinds.has(kind)).map((kind) => {
      add(this.find(".flags"), "span", "faint", families[kind].name);
      const strip = add(this.find(".flags"), "div");
      return { kind, boxes: Array.from({ length: families[kind].count }, () => add(strip, "i")) };
    });
    this.drawKey(kinds, steps.some(namesAttacker));
    this.rewind();
  }

  // The key has only the marks that this solver's board can show.
  drawKey(kinds, showsAttacks) {
    const testsSquares = kinds.has(SQUARE) || kinds.has(COLUMN);
    const marks = [
      ["asked", testsSquares ? "tested or just placed" : "just placed", true],
      ["looked", "looked at", true],
      ["refused", testsSquares ? "refused" : "under attack", showsAttacks],
      ["attacker", "attacker", showsAttacks],
      ["closed", "attacked by a queen", this.looksAhead],
      ["closed", "attacked by a given queen", !this.looksAhead && given.length > 0],
      ["blocked", "blocked", blocked.length > 0],
      ["queen given", "given", given.length > 0],
    ];
    for (const [mark, meaning, shown] of marks) {
      if (!shown) continue;
      const entry = add(this.find(".legend"), "span");
      add(entry, "i", `key ${mark}`);
      entry.append(` ${meaning}`);
    }
  }

  find(selector) { return this.root.querySelector(selector); }

  stepAt(i) {
    const number = (k) => this.search.Steps.charCodeAt(LETTERS_IN_STEP * i + k) - "a".charCodeAt(0);
    const squareAt = (k) => ({ Row: number(k), Col: number(k + 1) });
    const kind = number(0) >> 1, bad = number(0) % 2 === 1;
    const square = squareAt(2), other = squareAt(4), queen = squareAt(6);
    return { kind, bad, finding: number(1), square, other, depth: other.Row, queen };
  }

  // A solver that tests the queens of a full board does not take them back as it looks.
  looksUpFromFullBoards() {
    return this.kept > n && Array.from({ length: n }, (_, i) => this.stepAt(i).kind).every((kind) => kind === PLACE);
  }

  rewind() {
    Object.assign(this, { taken: 0, last: null, standing: [], found: [] });
    this.totals = { looks: 0, placements: 0, dead_ends: 0, solutions: 0 };
  }

  seek(position) {
    if (position < this.taken) this.rewind();
    while (this.taken < Math.min(position, this.kept)) this.take(this.stepAt(this.taken++));
    this.drawBoard();
    this.drawTotals(position);
  }

  take(step) {
    this.last = step;
    this.totals[["placements", "dead_ends", "solutions"][step.kind] ?? "looks"]++;
    if (step.kind === PLACE) {
      this.standing = [...this.standing.slice(0, step.depth), step.square];
    } else if (step.kind === SOLUTION) {
      this.found.push([...given, ...this.standing]);
    } else if (looksForSquare(step) && !this.judgesLate) {
      this.standing = this.standing.filter((q) => q.Row < step.square.Row);
    }
  }

  isLookedAt(square) {
    const { kind, square: asked, other } = this.last;
    if (kind === SQUARE) return same(square, other);
    if (kind === LINE) return square.Row === asked.Row || square.Col === asked.Col;
    return kind in families && families[kind].of(square) === families[kind].of(asked);
  }

  drawBoard() {
    const last = this.last, queens = [...given, ...this.standing];
    squares.forEach((square, i) => {
      const queen = queens.some((q) => same(q, square));
      const isBlocked = blocked.some((b) => same(b, square));
      const classes = {
        odd: (square.Row + square.Col) % 2 === 1,
        queen,
        given: given.some((q) => same(q, square)),
        blocked: isBlocked,
        closed: !queen && !isBlocked && (this.looksAhead ? queens : given).some((q) => attacks(q, square)),
        looked: last && this.isLookedAt(square),
        asked: (looksForSquare(last) || last?.kind === PLACE) && same(square, last.square),
        refused: namesAttacker(last) && same(square, last.square),
        attacker: namesAttacker(last) && same(square, last.queen),
      };
      this.cells[i].className = Object.keys(classes).filter((name) => classes[name]).join(" ");
    });
    this.find(".board").classList.toggle("solved", last?.kind === SOLUTION);
    this.find(".board").ariaLabel = `Queens on ${queens.map(named).join(" and ") || "no square"}`;
    for (const { kind, boxes } of this.flags) {
      boxes.forEach((box, number) => {
        box.classList.toggle("set", this.standing.some((q) => families[kind].of(q) === number));
        box.classList.toggle("read", last?.kind === kind && families[kind].of(last.square) === number);
      });
    }
  }

  sentence() { return this.last ? describe(this.last) : "The search has not begun."; }

  ending() {
    if (this.kept === this.total) return `Finished in ${spelled(this.total)} steps.`;
    return `The record ends here, after ${spelled(this.kept)} of ${spelled(this.total)} steps.`;
  }

  drawTotals(position) {
    const ended = position >= this.kept, cut = this.kept < this.total;
    const sentences = [];
    if (position <= this.kept) sentences.push(this.sentence());
    if (ended) sentences.push(this.ending());
    this.find(".now").textContent = sentences.join(" ");
    this.find(".now").classList.toggle("good", ended && !cut);
    this.bar.style.width = `${(100 * this.taken) / this.total}%`;
    for (const [name, sum] of Object.entries(this.totals)) {
      const [, soFar, inAll] = this.find(`[data-total=${name}]`).cells;
      soFar.textContent = spelled(sum);
      inAll.textContent = spelled(this.search.Work[name]);
    }
    const gallery = this.find(".found");
    while (gallery.children.length > this.found.length) gallery.lastChild.remove();
    for (const queens of this.found.slice(gallery.children.length)) {
      const dots = queens.map((q) => `<circle cx="${q.Col + 0.5}" cy="${q.Row + 0.5}" r=".4"/>`).join("");
      const attributes = `viewBox="0 0 ${n} ${n}" role="img" aria-label="${queens.map(named).join(" ")}"`;
      gallery.insertAdjacentHTML("beforeend", `<svg ${attributes}>${dots}</svg>`);
    }
  }
}

const stepsIn = (search) => Object.values(search.Work).reduce((a, b) => a + b);
const panels = play.Searches.map((search) => new Panel(search, Math.max(...play.Searches.map(stepsIn))));
const end = (byId("position").max = Math.max(...panels.map((panel) => panel.kept)));
let position = 0, timer = null;

const stepInAddress = () => Number(location.hash.slice(1).replaceAll(",", "")) || 0;

function show(to) {
  position = Math.max(0, Math.min(to, end));
  byId("position").value = position;
  byId("count").textContent = `Step ${spelled(Math.floor(position))} of ${spelled(end)}`;
  // An address that named the step before would do nothing when it was entered again.
  if (location.hash && position !== stepInAddress()) history.replaceState(null, "", "#");
  for (const panel of panels) panel.seek(Math.floor(position));
  if (position === end) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function toggle() {
  if (timer) return pause();
  if (position === end) show(0);
  const tick = 1000 / 30;
  timer = setInterval(() => show(position + (byId("speed").value * tick) / 1000), tick);
  byId("play").textContent = "Pause";
}

function jump(to) {
  pause();
  show(to);
}

function changeSpeed(by) {
  const speed = byId("speed");
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + by, speed.length - 1));
}

const keys = {
  " ": toggle,
  ArrowLeft: () => jump(Math.floor(position) - 1),
  ArrowRight: () => jump(Math.floor(position) + 1),
  Home: () => jump(0),
  End: () => jump(end),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};
byId("play").onclick = toggle;
byId("back").onclick = keys.ArrowLeft;
byId("step").onclick = keys.ArrowRight;
byId("restart").onclick = keys.Home;
byId("position").oninput = (event) => jump(Number(event.target.value));
document.onkeydown = (event) => {
  // These keys mean the same wherever the focus is. Up and down still move in the list of speeds.
  if (event.key in keys && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    keys[event.key]();
  }
};
// Some browsers press the button that has the focus as the space bar comes up.
document.onkeyup = (event) => event.key !== " ";
onhashchange = () => jump(stepInAddress());
show(stepInAddress());
