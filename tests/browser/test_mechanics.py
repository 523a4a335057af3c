"""Each mechanic, as the page shows it and as a play changes it."""

from browsers import EXAMPLES
from harness import PageTest
from selenium.webdriver.common.keys import Keys

BLOCK = "#d9a35b"
RULES = """
letters = true
legend = [
    {char = "~", is = "floor", cost = 3},
    {char = "i", is = "ice"},
    {char = "c", is = "conveyor", direction = "east"},
    {char = "^", is = "hazard"},
    {char = "s", is = "switch", flag = "red"},
    {char = "/", is = "lever", flag = "red", item = "a"},
    {char = "_", is = "plate", flag = "blue"},
    {char = "=", is = "gate", flag = "red"},
    {char = "!", is = "gate", flag = "red", open = "off"},
    {char = "|", is = "gate", flag = "blue"},
    {char = "o", is = "block"},
    {char = "O", is = "pit"},
    {char = "x", is = "target"},
    {char = ",", is = "crumble"},
    {char = "V", is = "door", needs = [{a = 1, b = 1}, {m = 1}]},
]
items = {a = {spent = true}, b = {spent = true}}
"""


class Mechanics(PageTest):
    def labels_by_step(self, cell, steps):
        """What is on a cell at the start and after each step."""
        labels = [self.go_to(cell)]
        for _ in range(steps):
            self.press(Keys.RIGHT)
            labels.append(self.text("#cell"))
        return [label.split(" · ", 1)[1] for label in labels]

    def test_ground_is_named_and_in_the_legend(self):
        self.show("route", "@~ic.>^", rules=RULES)
        names = [self.go_to(f"{x},0").split(" · ")[1] for x in (1, 2, 3, 6)]
        self.assertEqual(names, ["cost 3", "ice", "conveyor, east", "hazard"])
        for name in ["cost 3", "ice", "conveyor", "hazard"]:
            self.assertIn(name, self.text("#legend").split("\n"))

    def test_a_switch_opens_one_gate_and_shuts_another(self):
        self.show("route", "!@s=>", rules=RULES)
        shut, is_open = "gate (open while red is {})", "gate, open (open while red is {})"
        self.assertEqual(self.labels_by_step("3,0", 1), [shut.format("on"), is_open.format("on")])
        self.assertEqual(self.text("#inventory"), "red is on")
        self.assertIn(shut.format("off"), self.go_to("0,0"))
        self.press(Keys.HOME)
        self.assertIn(is_open.format("off"), self.text("#cell"))

    def test_a_lever_takes_a_step_and_its_item(self):
        self.show("route", "@a=>\n*/**", rules=RULES)
        self.press(Keys.RIGHT)
        self.assertEqual(self.text("#inventory"), "key a ×1")
        self.press(Keys.RIGHT)
        self.assertEqual(self.text("#step"), "step 2 of 4")
        self.assertEqual(self.text("#inventory"), "red is on")

    def test_a_block_moves_onto_a_plate_and_holds_a_gate_open(self):
        self.show("route", "*****\n*@o_*\n**.**\n**|**\n**>**", rules=RULES)
        self.assertGreater(self.pixels(BLOCK, 0, -64, within=30), 300)
        self.press(Keys.END)
        self.assertEqual(self.pixels(BLOCK, 0, -64, within=30), 0)
        self.assertGreater(self.pixels(BLOCK, 64, -64, within=30), 300)
        self.assertIn("block · plate, pressed", self.go_to("3,1"))
        self.assertIn("gate, open", self.go_to("2,3"))

    def test_a_block_fills_a_pit(self):
        self.show("route", "@o.O>", rules=RULES)
        self.assertEqual(self.labels_by_step("3,0", 2), ["pit", "pit", "filled pit"])
        self.press(Keys.HOME)
        self.assertEqual(self.text("#cell"), "3,0 · pit")
        self.assertEqual(self.go_to("1,0"), "1,0 · block")

    def test_a_block_slides_to_its_target(self):
        self.show("route", "@oiix*", rules=RULES)
        before, after = self.labels_by_step("4,0", 1)
        self.assertEqual(after, f"block · {before}")

    def test_floor_crumbles_behind_the_walker(self):
        self.show("route", "@,.>", rules=RULES)
        whole = "crumbling floor"
        self.assertEqual(self.labels_by_step("1,0", 2), [whole, whole, "crumbled floor"])
        self.assertIn("crumbled floor", self.text("#legend"))

    def test_a_lock_takes_the_table_that_was_paid(self):
        self.show("route", "@abV>", rules=RULES)
        self.assertIn("door that needs key a and key b, or key m", self.text("#legend"))
        self.press(Keys.END)
        self.assertEqual(self.text("#inventory"), "nothing")

    def test_a_jump_spends_its_item(self):
        rules = 'items.a.spent = true\njump = [{by = [[2, 0]], item = "a"}]'
        self.show("route", "@a*.>", rules=rules)
        self.press(Keys.RIGHT, Keys.RIGHT)
        self.assertEqual(self.text("#inventory"), "nothing")
        self.assertGreater(self.pixels("#1f4fc4", 64, within=24), 400)

    def test_a_diagonal_step_ends_on_its_cell(self):
        self.show("route", "..@\n...\n>..", "--diagonals", "always")
        self.press(Keys.RIGHT)
        self.assertEqual(self.text("#step"), "step 1 of 2")
        self.assertGreater(self.pixels("#1f4fc4", within=24), 400)

    def test_each_walker_ends_on_its_own_exit(self):
        self.show("route", "@.>\n***\n>.@", "--from", "all")
        self.press(Keys.END)
        self.assertEqual(self.text("#step"), "step 4 of 4")
        self.assertGreater(self.pixels("#1f4fc4", 64, -64, within=24), 400)
        self.assertGreater(self.pixels("#00785a", -64, 64, within=24), 400)

    def test_every_example_comes_back_to_how_it_began(self):
        levels = sorted((EXAMPLES / "mechanics").glob("*.txt"))
        self.assertGreater(len(levels), 10)
        for level in levels:
            self.show("route", level)
            first = self.picture()
            self.press(Keys.END)
            self.assertNotEqual(self.picture(), first, level)
            self.press(Keys.HOME)
            self.assertEqual(self.picture(), first, level)

    def test_a_games_own_rules_change_cells_counters_and_figures(self):
        self.show("route", EXAMPLES / "games/digger.txt")
        self.assertEqual(self.labels_by_step("2,1", 1), ["brick", "dug brick"])
        self.assertIn("digs = 1", self.text("#inventory"))
        self.show("route", EXAMPLES / "games/patrol.txt")
        self.assertIn("t = 0", self.text("#inventory"))
        self.assertEqual(self.labels_by_step("3,1", 2), ["floor", "guard", "floor"])

    def test_layers_fill_wave_by_wave(self):
        self.show("route", "@#.>", "--breaks", "1", "--layers")
        self.assertIn("distance 2", self.go_to("1 break used:2,0"))
        self.press(Keys.HOME)
        self.assertEqual(self.labels_by_step("1 break used:2,0", 2), ["floor"] * 2 + ["distance 2"])

    def test_a_long_list_of_findings_says_that_there_are_more(self):
        self.show("check", "abcdefgh@>")
        self.assertIn("Show 3 more", self.text("#findings"))
        self.find("#findings .more").click()
        self.assertIn("key h", self.text("#findings"))
