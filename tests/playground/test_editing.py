"""No edit loses work, what is shown is true, and the controls stay where they are."""

import time

import tomllib
from page import PageTest
from selenium.webdriver.common.keys import Keys

WIDTH, HEIGHT = (f"#settings label:nth-of-type({place}) input" for place in (1, 2))
TELEPORTER = "[[link]]\nfrom = [2, 1]\nto = [3, 2]\nforced = true\n"
SPENT = "[items]\na = { spent = true }\n"


class Visit(PageTest):
    def setUp(self):
        super().setUp()
        self.visit()

    def assert_in_view(self, selector):
        script = """const box = arguments[0].getBoundingClientRect();
        return [box.top + 8, box.bottom - 8].every((y) =>
          arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, y)));"""
        self.assertTrue(self.browser.execute_script(script, self.find(selector)), selector)


class NothingIsLost(Visit):
    def test_a_stroke_that_would_break_the_level_is_refused_with_the_cause(self):
        self.load_text("@...>\n")
        self.draw("Lever", (1, 0))
        self.draw("Plate", (2, 0))
        self.expect_text("#notices", "has plates")
        self.expect_level("@/..>")
        self.draw("Rock", (3, 0))
        self.expect_verdict("Unsolvable")
        self.assertEqual(self.text("#notices"), "")

    def test_a_fault_that_was_typed_can_be_seen_and_undone_after_a_reload(self):
        self.load_text("@.>\n")
        self.expect_verdict("Sound")
        before = self.picture()
        self.fill("#level-text", "@?>\n")
        self.expect_verdict("cannot be read")
        self.reload()
        self.expect_verdict("cannot be read")
        self.until(lambda: self.assertEqual(self.picture(), before))
        self.click("Undo")
        self.expect_verdict("Sound")

    def test_unticking_the_outside_start_brings_back_the_old_one(self):
        self.load_text("@>@>\n", 'start = "all"\n')
        for start in ("outside", "all"):
            self.click("Rules")
            self.find("#settings [type=checkbox]").click()
            self.assertEqual(tomllib.loads(self.rules())["start"], start)

    def test_undo_in_a_field_brings_back_the_cropped_cells(self):
        self.load_text("@........$>\n")
        self.click("Rules")
        self.find(WIDTH).send_keys(Keys.BACKSPACE * 2, "8", Keys.ENTER)
        self.expect_verdict("Nothing to check")
        self.control("z", "KeyZ")
        self.expect_verdict("10 steps")
        self.assertEqual(self.value(WIDTH), "11")

    def test_resizing_a_ragged_text_crops_no_row(self):
        self.load_text("@.\n...>\n")
        self.click("Rules")
        self.fill(HEIGHT, "3")
        self.click("Text")
        self.expect_level("@... ...> ....")

    def test_places_move_with_the_rows_and_columns_that_are_typed(self):
        self.load_text("@....\n.....\n.....\n....>\n", TELEPORTER)
        self.find("#level-text").click()
        self.press(Keys.UP * 9, Keys.END, Keys.ENTER, ".....")
        self.press(*[Keys.UP, *[Keys.HOME, "*", Keys.DOWN] * 5])
        self.expect_level("*@.... *..... *..... *..... *....>")
        [link] = tomllib.loads(self.rules())["link"]
        self.assertEqual((link["from"], link["to"]), ([3, 2], [4, 3]))


class WhatIsShown(Visit):
    def test_play_during_a_preview_plays_the_repaired_level(self):
        self.load_text("@*>\n")
        for name in ("Findings", "Find repairs", "Preview"):
            self.click(name)
        self.wait_for(".overlay")
        self.click("Play")
        self.expect_text("#play", "You can still win")
        self.press("dd")
        self.expect_text("#play", "You won")

    def test_hints_lead_to_a_win_where_the_best_route_is_out_of_reach(self):
        rooms = ["#@$  .#", *["# $  .#", "#     #"] * 6]
        self.pick(self.write("big.xsb", "\n".join(["#" * 7, "#     #", *rooms, "#" * 7])))
        self.expect_verdict("Softlock")
        self.click("Play")
        self.expect_text("#play", "You can still win")
        for moves in range(1, 6):
            self.press("h")
            self.wait_for(".pad .primary").click()
            self.expect_text("#play", f"You can still win\n{moves} move")

    def test_a_problem_without_a_goal_is_not_called_lost(self):
        self.open_example("Baekjoon 9328: keys")
        self.click("Play")
        self.expect_text("#play", "counts what can be reached")

    def test_the_key_brush_offers_the_levels_own_kinds(self):
        self.open_example("A key that shuts the way")
        self.size = 11, 5
        self.click("Key")
        offered = [each.text for each in self.find_all(".brush-bar button")]
        self.assertEqual(offered, ["brass", *"acdef"])
        self.drag((1, 3))
        self.assertEqual(tomllib.loads(self.rules())["legend"][-1]["item"], "brass")


class Controls(Visit):
    def test_take_back_stays_put_and_undoes_a_restart(self):
        self.load_text("$A.a@.A>\n", SPENT)
        self.click("Play")
        self.expect_text("#play", "0 moves")
        place = self.button("Take back").rect
        self.press("aaa")
        self.expect_text("#play", "Move 3 made")
        self.assertEqual(self.button("Take back").rect, place)
        self.click("Restart")
        self.expect_text("#play", "0 moves")
        self.click("Take back")
        self.expect_text("#play", "Move 3 made")
        self.control("z", "KeyZ")
        self.expect_text("#play", "2 moves")

    def test_space_pulls_the_lever_whatever_was_clicked_last(self):
        self.load_text("/.@>\n", 'legend = [{char = "/", is = ["lever", "rock"], flag = "f"}]')
        self.click("Play")
        self.click("Left")
        self.expect_text("#play", "1 move")
        self.click("Hint")
        self.press(" ")
        self.expect_text("#inventory", "is on")

    def test_a_double_click_on_a_thumbnail_draws_nothing(self):
        self.expect_verdict("Softlock")
        self.click("Levels")
        box = self.button("One key, two doors").rect
        spot = {"x": box["x"] + 60, "y": box["y"] + 80, "button": "left", "timestamp": time.time()}
        for count in (1, 2):
            for kind in ("mousePressed", "mouseReleased"):
                event = spot | {"type": kind, "clickCount": count}
                self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)
            self.settle()
        self.assertNotIn("*****", self.stored())  # An example is stored once it is edited.

    def test_undo_follows_the_letter_on_any_keyboard(self):
        self.load_text("@.>\n")
        for layout in (("z", "KeyY"), ("z", "KeyW"), ("ㅋ", "KeyZ")):
            self.draw("Rock", (1, 0))
            self.expect_level("@*>")
            self.control(*layout)
            self.expect_level("@.>")
        self.control("y", "KeyZ")
        self.expect_level("@*>")

    def test_the_keyboard_goes_from_a_brush_to_the_map_and_back_from_a_dialog(self):
        self.button("Rock").send_keys(Keys.RIGHT, Keys.ENTER)
        self.expect_text(".brush-bar", "Wall")
        self.assertEqual(self.focused(), self.find("#map"))
        self.assertEqual(len(self.find_all('.palette [tabindex="0"]')), 1)
        for name in ("Levels", "Judge input", "Save"):
            opener = self.button(name)
            opener.send_keys(Keys.ENTER)
            self.button("Close").send_keys(Keys.ENTER)
            self.until(lambda opener=opener: self.assertEqual(self.focused(), opener))


class OnAPhone(Visit):
    on_phone = True

    def test_a_preview_is_in_view(self):
        self.click("Find repairs")
        self.click("Preview")
        self.wait_for(".overlay")
        self.assert_in_view("#map")

    def test_a_long_error_can_be_closed(self):
        self.pick(self.write("x" * 200 + ".tmx", "<"))
        self.expect_text("#notices", "Not opened")
        self.assert_in_view("#notices button")
        self.assertLess(self.box(".notice")["height"], 667 / 3)

    def test_the_map_and_the_pad_are_in_view_together_in_landscape(self):
        self.emulate_phone(width=667, height=375)
        self.click("Play")
        self.wait_for(".pad")
        self.assert_in_view("#map")
        self.assert_in_view(".pad")
