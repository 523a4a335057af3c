// The searches of plain.hpp, on typed arrays.

export const [WALL, ICE, SWITCH, GATE, KEY, DOOR, ZERO] = [..."#_?=aA0"].map((cell) =>
  cell.charCodeAt(0),
);
const DX = [0, 1, 0, -1];
const DY = [-1, 0, 1, 0];

export function read(text) {
  const side = text.indexOf("\n");
  const cells = new Uint8Array(side * side);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) cells[y * side + x] = text.charCodeAt(y * (side + 1) + x);
  }
  return { cells, side, layers: text.includes("a") ? 8 : text.includes("?") ? 2 : 1 };
}

const isOpen = (cells, side, x, y) =>
  x >= 0 && y >= 0 && x < side && y < side && cells[y * side + x] !== WALL;

export const costOf = (cell) => (cell > ZERO && cell <= ZERO + 9 ? cell - ZERO : 1);

/** Of the route, whose path it lists. */
export function length({ distance, parent, end }) {
  const path = [];
  for (let state = end; state > 0; state = parent[state]) path.push(state);
  return distance[path.reverse().at(-1)];
}

export function flood({ cells, side }, start, goal, radius = -1) {
  const distance = new Int32Array(cells.length).fill(-1);
  const parent = new Int32Array(goal < 0 ? 0 : cells.length);
  const queue = new Int32Array(cells.length);
  distance[(queue[0] = start)] = 0;
  for (let head = 0, tail = 1; head < tail; head++) {
    const cell = queue[head];
    if (cell === goal) return { distance, parent, end: cell };
    if (distance[cell] === radius) break;
    const x = cell % side;
    const y = (cell / side) | 0;
    for (let way = 0; way < 4; way++) {
      const next = cell + DY[way] * side + DX[way];
      if (!isOpen(cells, side, x + DX[way], y + DY[way]) || distance[next] >= 0) continue;
      distance[next] = distance[cell] + 1;
      if (goal >= 0) parent[next] = cell;
      queue[tail++] = next;
    }
  }
  return { distance, parent, end: -1 };
}

function play({ cells, side, layers }, start, goal, edges = null) {
  const size = cells.length;
  const distance = new Int32Array(size * layers).fill(-1);
  const parent = new Int32Array(size * layers);
  const queue = new Int32Array(size * layers);
  distance[(queue[0] = start)] = 0;
  for (let head = 0, tail = 1; head < tail; head++) {
    const state = queue[head];
    if (state % size === goal) {
      if (edges) continue;
      return { distance, parent, end: state };
    }
    for (let way = 0; way < 4; way++) {
      let x = (state % side) + DX[way];
      let y = (((state % size) / side) | 0) + DY[way];
      if (!isOpen(cells, side, x, y)) continue;
      while (cells[y * side + x] === ICE && isOpen(cells, side, x + DX[way], y + DY[way])) {
        x += DX[way];
        y += DY[way];
      }
      const cell = cells[y * side + x];
      let bits = (state / size) | 0;
      if (cell >= DOOR && cell < DOOR + 3 && !((bits >> (cell - DOOR)) & 1)) continue;
      if (cell === GATE && !bits) continue;
      if (cell >= KEY && cell < KEY + 3) bits |= 1 << (cell - KEY);
      if (cell === SWITCH) bits ^= 1;
      const next = bits * size + y * side + x;
      edges?.push(state, next);
      if (distance[next] >= 0) continue;
      distance[next] = distance[state] + 1;
      parent[next] = state;
      queue[tail++] = next;
    }
  }
  return { distance, parent, end: -1 };
}

function isSound(grid, goal) {
  const edges = [];
  const { distance } = play(grid, 0, goal, edges);
  const last = new Int32Array(distance.length).fill(-1);
  const earlier = new Int32Array(edges.length / 2);
  for (let edge = 0; edge < earlier.length; edge++) {
    earlier[edge] = last[edges[2 * edge + 1]];
    last[edges[2 * edge + 1]] = edge;
  }
  const queue = [];
  const wins = (state) => {
    if (distance[state] >= 0) queue.push(state);
    distance[state] = -1;
  };
  for (let layer = 0; layer < grid.layers; layer++) wins(layer * grid.cells.length + goal);
  while (queue.length > 0) {
    for (let edge = last[queue.pop()]; edge >= 0; edge = earlier[edge]) wins(edges[2 * edge]);
  }
  return distance.every((steps) => steps < 0);
}

/** A binary heap of numbers. */
function push(heap, key) {
  let at = heap.length;
  for (; at > 0 && heap[(at - 1) >> 1] > key; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
  heap[at] = key;
}

function pop(heap) {
  const least = heap[0];
  const key = heap.pop();
  let at = 0;
  for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
    if (child + 1 < heap.length && heap[child + 1] < heap[child]) child++;
    if (heap[child] >= key) break;
    heap[at] = heap[child];
  }
  if (heap.length > 0) heap[at] = key;
  return least;
}

export function cheapest({ cells, side }, start, goal, radius = Infinity) {
  const distance = new Int32Array(cells.length).fill(-1);
  const parent = new Int32Array(cells.length);
  const heap = [start];
  distance[start] = 0;
  while (heap.length > 0) {
    const key = pop(heap);
    const cost = Math.floor(key / cells.length);
    const cell = (key - cost * cells.length) | 0;
    if (cost > distance[cell]) continue;
    if (cell === goal) return { distance, parent, end: cell };
    for (let way = 0; way < 4; way++) {
      if (!isOpen(cells, side, (cell % side) + DX[way], ((cell / side) | 0) + DY[way])) continue;
      const next = cell + DY[way] * side + DX[way];
      const sum = cost + costOf(cells[goal < 0 ? cell : next]);
      if (sum > radius || (distance[next] >= 0 && distance[next] <= sum)) continue;
      distance[next] = sum;
      parent[next] = cell;
      push(heap, sum * cells.length + next);
    }
  }
  return { distance, parent, end: -1 };
}

export function search(grid, style, goal) {
  if (style === "costs") return cheapest(grid, 0, goal);
  return (style === "plain" || style === "maze" ? flood : play)(grid, 0, goal);
}

export const explore = (grid, style, goal) =>
  search(grid, style === "costs" ? "plain" : style, goal);

export function passesCheck(grid, style) {
  const goal = grid.cells.length - 1;
  if (style === "gates" || style === "ice") return isSound(grid, goal);
  return explore(grid, style, goal).end >= 0;
}
