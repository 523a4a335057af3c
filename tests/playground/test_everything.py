"""Tests that run over every brush, every repair, and edits at random."""

import json
from random import Random

from harness import keyway
from page import PageTest

TITLES = {"ok": "Sound", "softlock": "Softlock", "unsolvable": "Unsolvable"}
# In the page, since there are some 800 pairs. Returns what went wrong, and what was refused.
PAIRS = """
const [first, spots, done] = arguments;
const find = (selector) => document.querySelector(selector);
const brushes = [...document.querySelectorAll(".palette button:not(.wide)")]
  .filter(({ textContent }) => textContent !== "Require");
const texts = () => find("#level-text").value + find("#rules-text").cmTile.root.view.state.doc;
async function settle() {
  do await new Promise((next) => setTimeout(next));
  while (find("#verdict").ariaBusy === "true");
}
find("#map").setPointerCapture = () => {};
async function stroke(brush, ends) {
  const before = texts();
  brush.click();
  for (const [clientX, clientY] of ends.slice(0, /link/.test(brush.title) ? 2 : 1)) {
    for (const type of ["pointerdown", "pointerup"])
      find("#map").dispatchEvent(new PointerEvent(type, { clientX, clientY }));
  }
  await settle();
  return texts() !== before;
}
const undo = () => (find('[aria-label="Undo"]').click(), settle());
(async () => {
  const [faults, refused] = [[], []];
  const isDrawn = await stroke(brushes[first], spots.slice(0, 2));
  const withFirst = texts();
  for (const second of brushes) {
    const pair = `${brushes[first].textContent}, ${second.textContent}`;
    const isChanged = await stroke(second, spots.slice(2));
    if (find("#verdict").textContent.includes("cannot be read")) faults.push(pair);
    if (isChanged) await undo();
    else if (find(".notice.error")) refused.push(pair);
    else if (second.textContent !== "Floor") faults.push(`${pair}: nothing happened`);
    if (texts() !== withFirst) faults.push(`${pair}: not undone`);
  }
  if (isDrawn) await undo();
  done([faults, refused]);
})();
"""


class Everything(PageTest):
    def setUp(self):
        super().setUp()
        self.visit()

    def test_each_pair_of_brushes_leaves_a_level_that_can_be_read_and_undone(self):
        self.load_text("@....\n.....\n....>\n")
        spots = [self.spot(*cell) for cell in ((1, 1), (1, 2), (3, 1), (3, 0))]
        self.browser.set_script_timeout(300)
        refused = set()
        for first in range(len(self.find_all(".palette button:not(.wide)")) - 1):
            faults, more = self.browser.execute_async_script(PAIRS, first, spots)
            self.assertEqual(faults, [])
            refused.update(more)
        self.assertEqual(
            refused, {"Lever, Plate", "Plate, Lever", "Switch, Plate", "Plate, Switch"}
        )

    def test_each_repair_of_each_gallery_level_makes_it_pass(self):
        self.click("Levels")
        self.wait_for(".gallery button")
        applied = 0
        names = [each.text for each in self.find_all(".gallery button")]
        self.click("Close")
        for name in names:
            self.open_example(name)
            fault = self.settle()
            if fault in ("Sound", "Winnable", "The judge's answer"):
                continue
            self.assertIn(fault, ("Softlock", "Unsolvable", "Not as expected"), name)
            for index in range(len(self.repairs())):
                with self.subTest(level=name, repair=index):
                    self.repairs()[index].click()
                    self.until(lambda: self.assertEqual(self.find_all("#repairs .card"), []))
                    self.assertIn(self.settle(), ("Sound", "Winnable"))
                    self.click("Undo")
                    self.expect_verdict(fault)
                    applied += 1
        self.assertGreater(applied, 30)

    def repairs(self):
        if not self.find_all("#repairs h3"):
            self.click("Find repairs")
            self.wait_for("#repairs h3")
        return self.find_all("#repairs .card button:last-child")

    def test_picture_text_and_verdict_agree_after_random_edits_undos_and_reloads(self):
        random = Random(31)
        self.load_text("@.....\n......\n......\n.....>\n")
        names = [each.text for each in self.find_all(".palette button:not(.wide)")]
        names = [name for name in names if name not in ("Require", "Walker", "Start")]
        for _ in range(8):
            for _ in range(8):
                if random.random() < 0.3:
                    self.control(*random.choice([("z", "KeyZ"), ("z", "KeyZ"), ("y", "KeyY")]))
                else:
                    self.draw(random.choice(names), (random.randrange(1, 5), random.randrange(3)))
                    self.drag((random.randrange(1, 5), random.randrange(1, 4)))
            shown = self.shown()
            self.write("level.keyway.toml", shown[0])
            check = json.loads(keyway("check", self.write("level.txt", shown[1]), "--json"))
            self.assertEqual(shown[2], TITLES.get(check["status"], "Not all is checked"))
            self.reload()  # It draws the picture afresh from the text.
            self.until(lambda shown=shown: self.assertTrue(self.shown() == shown))

    def shown(self):
        self.click("Floor")  # The pointer leaves the map, and a link half drawn is dropped.
        verdict = self.settle()
        return self.rules(), self.value("#level-text"), verdict, self.picture()
