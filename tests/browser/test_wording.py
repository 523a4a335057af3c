"""What the page says."""

from browsers import FOLDER
from harness import PageTest
from selenium.webdriver.common.keys import Keys

GREEN = "rgb(0, 120, 90)"


class Wording(PageTest):
    def headline_colour(self):
        return self.browser.execute_script(
            "return arguments[0].style.color", self.find("#headline")
        )

    def test_a_reach_lists_what_is_out_of_reach(self):
        message = self.show("reach", "@*$..")["unreached"][0]["message"]
        self.assertIn(message, self.text("#findings"))
        self.assertEqual(self.point_at(), "2,0 · loot · out of reach")
        self.assertFalse(self.find("#play").is_displayed())

    def test_a_door_has_one_name_and_no_backticks(self):
        self.show("check", "@A.a>")
        self.assertIn("door A", self.text("#findings"))
        self.assertIn("door A", self.point_at(-64))
        self.assertNotIn("`", self.text("body"))

    def test_the_headline_is_green_only_when_all_is_well(self):
        self.show("reach", "@.$>")
        self.assertEqual(self.headline_colour(), GREEN)
        for level in ["@.*>", "@>*$"]:
            self.show("reach", level)
            self.assertNotEqual(self.headline_colour(), GREEN, level)

    def test_rounds_are_explained(self):
        self.show("reach", "@a..A..>")
        self.assertIn("R1: round 1, reached with no door", self.text("#legend"))
        self.assertIn("Round 2", self.text("#order"))

    def test_buttons_of_one_name_are_told_apart(self):
        rules = """legend = [
            {char = "1", is = "item", item = "Button@1,0", touch = true},
            {char = "2", is = "item", item = "Button@2,0", touch = true}]"""
        self.show("route", "@12.>", rules=rules)
        self.press(Keys.END)
        for shown in (self.text("#legend"), self.text("#inventory")):
            self.assertIn("Button at 1,0", shown)
            self.assertIn("Button at 2,0", shown)

    def test_a_judges_row_and_column_are_shown_and_understood(self):
        self.show("route", "1 3\n010\n", "--format", "boj-2206")
        self.assertIn("break a wall at 1,0 = (1, 2)", self.text("#events"))
        self.assertEqual(self.go_to("(1, 2)"), "1,0 = (1, 2) · `1` in the input · wall")

    def test_every_cell_of_a_wide_unlocked_door_has_its_name(self):
        (FOLDER / "hall.tmx").write_text(
            """<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
            <objectgroup name="Things">
              <object id="1" name="Hero" x="0" y="0" width="8" height="8"/>
              <object id="2" name="Arch" x="8" y="0" width="16" height="8">
                <properties><property name="key" value=""/></properties>
              </object>
            </objectgroup></map>""",
            encoding="utf-8",
        )
        rules = """legend = [
            {name = "Hero", is = "start"},
            {name = "Arch", is = "door", item = "{key}", else = "floor"}]"""
        self.show("reach", FOLDER / "hall.tmx", rules=rules)
        self.assertEqual([self.go_to("1,0"), self.go_to("2,0")], ["1,0 · Arch", "2,0 · Arch"])

    def test_a_legend_that_is_cut_short_says_so(self):
        chars = [chr(0x3B1 + kind) for kind in range(35)]
        rules = "".join(
            f'[[legend]]\nchar = "{char}"\nis = "item"\nitem = "gem {kind}"\n'
            for kind, char in enumerate(chars)
        )
        self.show("route", f"@{''.join(chars)}>", rules=rules)
        self.assertIn("and 5 more", self.text("#legend"))

    def test_names_stay_text(self):
        name = "</script><b>&<img src=x>"
        rules = f'legend = [{{char = "k", is = "item", item = "{name}"}}]'
        self.show("route", "@k>", rules=rules)
        self.press(Keys.RIGHT)
        for shown in (self.text("#inventory"), self.text("#events"), self.point_at()):
            self.assertIn(name, shown)
        self.assertEqual(self.find_all("b, img"), [])
