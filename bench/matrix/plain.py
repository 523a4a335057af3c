"""Python's rivals: SciPy where a level is a fixed graph, and else the search of plain.hpp."""

from collections import defaultdict, deque

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array


def graph_of(walls: NDArray[np.bool_], costs: NDArray[np.float64]) -> csr_array:
    """An edge into each floor cell from each that is beside it."""
    ids = np.arange(walls.size, dtype=np.int32).reshape(walls.shape)
    across, down = ~(walls[:, :-1] | walls[:, 1:]), ~(walls[:-1] | walls[1:])
    first = np.concatenate([ids[:, :-1][across], ids[:-1][down]])
    second = np.concatenate([ids[:, 1:][across], ids[1:][down]])
    tails, heads = np.concatenate([first, second]), np.concatenate([second, first])
    return csr_array((costs.ravel()[heads], (tails, heads)), shape=(walls.size, walls.size))


State = tuple[int, int, int]


def play(
    rows: list[str], goal: tuple[int, int] | None, sources: dict[State, list[State]] | None = None
) -> tuple[int, dict[State, State | None]]:
    """The moves to the goal, and each state's parent. With `sources`, it goes on past the goal."""
    side = len(rows)
    parents: dict[State, State | None] = {(0, 0, 0): None}
    queue = deque(parents)
    while queue:
        state = queue.popleft()
        if state[:2] == goal:
            if sources is not None:
                continue
            path = [state]
            while before := parents[path[-1]]:
                path.append(before)
            return len(path) - 1, parents
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            x, y, bits = state[0] + dx, state[1] + dy, state[2]
            if not (0 <= x < side and 0 <= y < side) or rows[y][x] == "#":
                continue
            while rows[y][x] == "_" and 0 <= x + dx < side and 0 <= y + dy < side:
                if rows[y + dy][x + dx] == "#":
                    break
                x, y = x + dx, y + dy
            if (cell := rows[y][x]) != ".":
                if cell in "ABC" and not bits >> "ABC".index(cell) & 1 or cell == "=" and not bits:
                    continue
                bits |= 1 << "abc".index(cell) if cell in "abc" else 0
                bits ^= cell == "?"
            if sources is not None:
                sources[x, y, bits].append(state)
            if (x, y, bits) not in parents:
                parents[x, y, bits] = state
                queue.append((x, y, bits))
    return -1, parents


def is_sound(rows: list[str], goal: tuple[int, int]) -> bool:
    sources: dict[State, list[State]] = defaultdict(list)
    _, states = play(rows, goal, sources)
    queue = [state for state in states if state[:2] == goal]
    winning = set(queue)
    while queue:
        for state in sources[queue.pop()]:
            if state not in winning:
                winning.add(state)
                queue.append(state)
    return len(winning) == len(states)
