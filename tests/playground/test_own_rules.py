"""A game's own rules, and expectations."""

import tomllib
from harness import in_firefox_too
from page import PageTest
from selenium.webdriver.common.keys import Keys


class OwnRules(PageTest):
    def setUp(self):
        super().setUp()
        self.visit()

    def test_a_preset_has_a_brush_for_each_rule_and_play_shows_its_counters(self):
        self.open_example("Hit points")
        self.size = 11, 3
        for name in ("+ hp", "/ attack"):
            self.button(name)
        self.draw("& monster", (5, 0))
        self.click("Text")
        self.assertIn("@&&", self.value("#level-text"))
        self.click("Play")
        self.expect_text("#inventory", "8")
        self.press("d")
        self.expect_text("#inventory", "2")

    @in_firefox_too
    def test_a_platformer_is_played_and_the_play_is_kept(self):
        self.open_example("Platformer")
        self.click("Text")
        self.fill("#level-text", ".....\n.....\n@...>\n**.**\n")
        self.settle()
        self.click("Play")
        self.expect_text("#play", "0 moves")
        self.press("d3")
        self.wait_for('#moves [aria-label="jump"][aria-pressed="true"]')
        self.click("Up right")
        self.press("dsd")
        self.click("Keep as the recorded play")
        play = tomllib.loads(self.rules())["expect"]["play"]
        self.assertEqual([each["name"] for each in play], "walk jump glide fall walk".split())
        self.expect_verdict("Sound")
        self.fill("#level-text", ".....\n...*.\n@...>\n**.**\n")
        self.expect_verdict("Not as expected")

    def test_pointing_at_a_key_requires_it_and_shows_the_play_that_skips_it(self):
        self.load_text("a.@.A.>\n**....*\n")
        self.draw("Require", (0, 0))
        self.expect_verdict("Not as expected")
        self.expect_text('#findings [aria-pressed="true"]', "An expectation fails")
        self.expect_text("#step", "6 / 6")
        self.draw("Rock", (4, 1))
        self.expect_verdict("Sound")
        self.assertEqual(tomllib.loads(self.rules())["expect"], {"required": ["a"]})

    @in_firefox_too
    def test_the_editor_comes_on_demand_and_colours_completes_and_marks_errors(self):
        self.expect_verdict("Softlock")
        loaded = "return performance.getEntriesByType('resource').map(({ name }) => name).join()"
        self.assertNotIn("rules_editor", self.browser.execute_script(loaded))
        self.load_text("@.>\n", "[let]\ntoughness = 2\n[turn]\n")
        self.expect_text(".tok-number", "2")
        self.find("#rules-text").click()
        self.press(Keys.DOWN * 4, 'lose = "x == toug')
        self.expect_text(".cm-tooltip-autocomplete", "toughness")
        self.press(Keys.ESCAPE, 'hnes"')
        self.expect_verdict("toughnes")
        self.expect_text(".cm-lintRange-error", "toughnes")
        self.press(Keys.LEFT, "s")
        self.expect_verdict("Unsolvable")
        self.assertEqual(self.find_all(".cm-lintRange-error"), [])
