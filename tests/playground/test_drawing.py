import json

from harness import in_firefox_too, keyway
from page import PageTest
from selenium.webdriver.common.keys import Keys


class Drawing(PageTest):
    def setUp(self):
        super().setUp()
        self.visit()

    @in_firefox_too
    def test_the_verdict_follows_each_stroke_and_each_undo(self):
        self.load_text("@....\n.....\n....>\n")
        self.expect_verdict("Best route: 6 steps")
        self.draw("Rock", (2, 0), (2, 2))
        self.expect_verdict("Unsolvable")
        self.expect_level("@.*.. ..*.. ..*.>")
        self.draw("Door", (2, 1))
        self.draw("Key", (0, 2))
        self.expect_verdict("Best route: 8 steps")
        for _ in range(3):
            self.click("Undo")
        self.expect_level("@.... ..... ....>")
        self.click("Redo")
        self.expect_verdict("Unsolvable")

    def test_every_brush_makes_files_that_the_command_line_judges_alike(self):
        self.load_text("@" + "." * 29 + "\n" + "." * 30 + "\n" + "." * 29 + ">\n")
        names = [each.text for each in self.find_all(".palette button")[1:]]
        names.remove("Require")
        self.assertEqual(len(names), 28)
        for x, name in enumerate(names, 1):
            if name == "Plate":  # A flag cannot have both switches and plates.
                self.click("Plate")
                self.click("blue")
            self.draw(name, (x, 1))
            if name in ("Stairs", "Teleporter"):
                self.drag((x, 2))
        self.assertEqual(self.value("#level-text").split()[1].count("."), 5)
        self.write("level.keyway.toml", self.value("#rules-text"))
        level = self.write("level.txt", self.value("#level-text"))
        self.assertEqual(json.loads(keyway("check", level, "--json"))["status"], "unsolvable")
        self.expect_verdict("Unsolvable")  # The block cannot get past the pit to the target.

    def test_resizing_and_settings_rewrite_the_text_and_keep_its_comments(self):
        self.load_text("@#>\n", "# mine\n")
        self.click("Rules")
        self.fill("#settings label:nth-of-type(3) input", "1")
        self.expect_verdict("Best route: 2 steps")
        self.fill("#settings label:nth-of-type(2) input", "2")
        self.fill("#settings label:nth-of-type(1) input", "4")
        self.click("Text")
        self.expect_level("@#>. ....")
        self.assertIn("# mine", self.value("#rules-text"))

    def test_a_fault_in_the_text_names_its_place_and_keeps_the_picture(self):
        self.load_text("@.>\n")
        self.expect_verdict("Sound")
        before = self.picture()
        self.fill("#level-text", "@?>\n")
        self.expect_verdict("level.txt:1:2: ")
        self.assertEqual(self.picture(), before)
        self.fill("#rules-text", "legend = 5\n")
        self.expect_verdict("level.keyway.toml:1:")
        self.draw("Rock", (1, 0))
        self.expect_text("#notices", "Fix the rules")

    @in_firefox_too
    def test_a_finding_shows_its_play_and_a_repair_is_previewed_and_applied(self):
        self.expect_verdict("Softlock")
        self.find("#findings button").click()
        self.expect_text(".transport", "Losing play")
        self.until(lambda: self.assertRegex(self.text("#step"), r"^(\d+) / \1$"))
        self.click("Find repairs")
        self.click("Preview")
        self.expect_text(".overlay", "Preview")
        self.expect_verdict("Softlock")
        self.click("Apply")
        self.expect_verdict("Sound")

    def test_a_repair_removes_a_teleporter_from_the_rules(self):
        self.load_text("@...>\n", "[[link]]\nfrom = [2, 0]\nto = [0, 0]\nforced = true\n")
        self.click("Findings")
        self.click("Find repairs")
        self.click("Apply")
        self.expect_verdict("Sound")

    def test_the_keyboard_alone_draws(self):
        self.load_text("@..\n...\n..>\n")
        self.find("#map").send_keys(Keys.UP, Keys.UP, " ")
        self.actions().key_down(Keys.SHIFT).send_keys(Keys.DOWN * 2).key_up(Keys.SHIFT).perform()
        self.expect_level("@*. .*. .*>")
        self.actions().key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
        self.expect_level("@*. ... ..>")

    @in_firefox_too
    def test_a_long_search_is_unknown_when_stopped_and_an_edit_cancels_it(self):
        rows = ["".join(".$"[(x * y + x * x) % 97 < 5] for x in range(120)) for y in range(120)]
        self.load_text("@" + "\n".join(rows)[1:], 'collect = "loot"\n')
        self.click("Stop")
        self.expect_verdict("not known yet")
        self.click("Search for 5 s")
        self.button("Stop")
        self.fill("#level-text", "@$\n")
        self.expect_verdict("Best route: 1 step")


class Playing(PageTest):
    def setUp(self):
        super().setUp()
        self.visit()

    @in_firefox_too
    def test_the_losing_move_is_named_and_a_hint_leads_on(self):
        self.load_text("$A.a@.A>\n", "[items]\na = { spent = true }\n")
        self.click("Play")
        self.expect_text("#play", "You can still win")
        self.press(Keys.LEFT * 4)
        self.expect_text("#play", "Move 3 made the level unwinnable")
        self.click("Go back to before it")
        self.expect_text("#play", "2 moves made")
        self.assertIn("key a", self.text("#inventory"))
        self.press("h")
        self.expect_text("#hint", "→ Right. Step to 3,0")
        self.press("ddddd")
        self.expect_text("#play", "You won")

    def test_levers_and_other_walkers(self):
        lever = '{char = "/", is = ["lever", "rock"], flag = "f"}'
        gate = '{char = "=", is = "gate", flag = "f"}'
        self.load_text("/@>*@=>\n", f'start = "all"\nlegend = [{lever}, {gate}]\n')
        self.click("Play")
        self.click("Pull the lever at 0,0")
        self.expect_text("#play", "1 move made")
        self.press("d")
        self.expect_text("#play", "2 moves made")
        self.press("ndd")
        self.expect_text("#play", "You won")


class Phone(PageTest):
    on_phone = True

    def touch(self, *cells):
        send = self.browser.execute_cdp_cmd
        for index, (x, y) in enumerate([self.spot(*cell) for cell in cells]):
            kind = "touchMove" if index else "touchStart"
            send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def test_a_finger_draws_and_plays_and_nothing_is_wider_than_the_screen(self):
        self.visit()
        self.load_text("@..\n...\n..>\n")
        self.browser.execute_script("scrollTo(0, 0)")
        self.touch((1, 0), (1, 1))
        self.expect_level("@*. .*. ..>")
        self.assertEqual(self.browser.execute_script("return document.body.scrollWidth"), 375)
        self.click("Play")
        self.expect_text("#play", "0 moves")
        self.touch((0, 2))
        self.expect_text("#play", "1 move")
        for name in ("Down", "Right", "Right"):
            self.click(name)
        self.expect_text("#play", "You won")
