"""How soon the playground's verdict follows a stroke, and how smoothly a million cells pan."""

from random import Random
from statistics import median

from page import PageTest
from workloads import dungeon, maze

# Each press of Space, with an arrow before it, draws one cell of rock.
STROKES = """
const done = arguments[0];
const [map, verdict] = ["#map", "#verdict"].map((id) => document.querySelector(id));
const press = (key) => map.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
const frame = () => new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
(async () => {
  const times = [];
  press("ArrowUp");
  for (let stroke = 0; stroke < 40; stroke++) {
    press(stroke % 2 ? "ArrowRight" : "ArrowDown");
    const began = performance.now();
    press(" ");
    do await frame();
    while (verdict.ariaBusy === "true" || verdict.textContent.includes("Stop"));
    times.push(performance.now() - began);
    map.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyZ", ctrlKey: true, bubbles: true }));
    await new Promise((next) => setTimeout(next, 100));
  }
  done(times);
})();
"""
PAN = """
const done = arguments[0];
const map = document.querySelector("#map");
map.setPointerCapture = () => {};
const send = (type, at) => map.dispatchEvent(
  new PointerEvent(type, { button: 2, clientX: 500 + at, clientY: 300 + at / 2 }));
(async () => {
  const times = [];
  send("pointerdown", 0);
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 90; frame++) {
    send("pointermove", 8 * Math.abs((frame % 40) - 20));
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  send("pointerup", 0);
  done(times);
})();
"""


def ledges(random: Random, side: int) -> str:
    """A side view: every third row has ledges, the ground is whole, and the exit is at the top."""
    rows = [["."] * side for _ in range(side)]
    for y in range(3, side - 1, 3):
        for x in range(0, side, 4):
            rows[y][x : x + 4] = random.choice("..*=") * 4
    rows[-1] = ["*"] * side
    rows[-2][0], rows[2][-1], rows[3][-1] = "@", ">", "*"
    return "\n".join(map("".join, rows))


def report(name: str, times: list[float]) -> None:
    print(f"{name:44} median {median(times):6.1f} ms, worst {max(times):6.1f} ms")


def main() -> None:
    page = PageTest()
    page.setUp()
    page.visit()
    page.load_text(dungeon(Random(1), 64, 7, 8, 4, one_kind=True), "items.a = { spent = true }")
    page.click("Findings")
    report(
        "a stroke on a 64×64 dungeon, to its verdict", page.browser.execute_async_script(STROKES)
    )

    page.open_example("Platformer")
    page.click("Text")
    page.fill("#level-text", ledges(Random(1), 64))
    page.click("Findings")
    print("with gravity:", page.settle())
    report("a stroke on 64×64 ledges, to its verdict", page.browser.execute_async_script(STROKES))

    rows = ["".join(".*"[cell] for cell in row) for row in maze(Random(1), 1001)]
    page.pick(page.write("maze.txt", "@" + "\n".join(rows)[1:-1] + ">"))
    page.until(lambda: page.assertRegex(page.text("#step"), r"/ \d{4}"))
    for zooms in range(5):
        report(
            f"a frame of panning a million cells, zoom {1.5 ** (3 * zooms):.0f}×",
            page.browser.execute_async_script(PAN),
        )
        for _ in range(3):
            page.click("Zoom in")


if __name__ == "__main__":
    main()
