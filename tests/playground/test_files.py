import json
import shutil

import tomllib
from browsers import EXAMPLES
from harness import in_firefox_too, keyway
from page import PageTest
from selenium.webdriver.support.select import Select

DROP = """
const data = new DataTransfer();
data.items.add(new File([arguments[1]], arguments[0]));
const event = new DragEvent("drop", { dataTransfer: data, bubbles: true, cancelable: true });
document.body.dispatchEvent(event);
"""
MARKUP = "<img src=x onerror=errors.push(1)>"


class OwnFiles(PageTest):
    def setUp(self):
        super().setUp()
        self.visit()
        self.expect_verdict("Softlock")

    @in_firefox_too
    def test_a_missing_tileset_is_asked_for_by_name(self):
        self.pick(EXAMPLES / "tiled/crypt.tmx", EXAMPLES / "tiled/crypt.keyway.toml")
        self.expect_text("#missing", "tiles.tsx")
        self.pick(EXAMPLES / "tiled/tiles.tsx")
        steps = json.loads(keyway("route", EXAMPLES / "tiled/crypt.tmx", "--json"))["steps"]
        self.expect_verdict(f"Best route: {steps} steps")

    def test_a_level_is_not_called_sound_while_things_lack_a_role(self):
        self.pick(EXAMPLES / "tiled/crypt.tmx", EXAMPLES / "tiled/tiles.tsx")
        self.expect_verdict("Not all is checked")
        self.choose("#all-rules select", "ignore")
        self.until(lambda: self.assertIn("Bomb", self.text("#all-rules .card")))
        self.choose("#all-rules select", "ignore")
        self.expect_verdict("Sound")

    def test_roles_given_by_pointing_save_as_rules_with_the_same_verdict(self):
        level = shutil.copy(EXAMPLES / "ldtk/keep.ldtk", self.folder)
        self.pick(level)
        self.expect_text("#notices", "guesses")
        self.expect_text("#all-rules", "class")
        self.write("keep.keyway.toml", keyway("init", level))
        page = self.folder / "page.html"
        reach = json.loads(keyway("reach", level, "--json", "--output", page))
        data = page.read_text().split('id="data">')[1].split("</script>")[0]
        self.size = json.loads(data)["map"]["bounds"][2:]
        self.drag(next(thing["at"] for thing in reach["order"][0] if thing["what"] == "item"))
        self.choose("#pointed select", "loot")
        self.expect_verdict("Unsolvable")
        self.click("Save the rules")
        shutil.copy(self.downloaded("keep.keyway.toml"), self.folder)
        self.assertEqual(json.loads(keyway("check", level, "--json"))["status"], "unsolvable")

    def test_a_doubt_gives_no_verdict_and_says_what_would_settle_it(self):
        self.pick(*(EXAMPLES.parent / "tests/cli/defaults/wide").iterdir())
        self.expect_verdict("Not all is checked")
        self.expect_verdict('covers = "picture"')

    def test_levels_and_rules_are_picked_as_the_command_line_picks_them(self):
        spent = "[items]\na = { spent = true }\n"
        level = {"game/w/a.txt": "$A.a@.A>", "game/LICENSE.txt": "Free.", "game/Cargo.toml": "["}
        self.drop_folder(level | {"game/w/b.keyway.toml": spent})
        self.expect_verdict("Sound")
        self.expect_text("#notices", "b.keyway.toml was not used")
        self.drop_folder(level | {"game/keyway.toml": spent, "game/b.txt": "@>"})
        self.expect_text("#choices", "game/b.txt")
        self.assertNotIn("LICENSE", self.text("dialog"))
        self.click("game/w/a.txt")
        self.expect_verdict("Softlock")

    def test_a_backup_is_not_opened(self):
        keep = {f"g/{file.name}": file.read_text() for file in (EXAMPLES / "ldtk").iterdir()}
        self.drop_folder(keep | {"g/keep/backups/1/keep.ldtk": "{}"})
        self.expect_verdict("Sound")

    def test_a_namesake_is_not_taken_for_a_missing_file(self):
        text = (EXAMPLES / "tiled/crypt.tmx").read_text()
        tiles = (EXAMPLES / "tiled/tiles.tsx").read_text()
        self.drop_folder({"game/crypt.tmx": text, "game/old/tiles.tsx": tiles})
        self.expect_text("#missing", "game/tiles.tsx")

    def test_a_damaged_board_leaves_the_rest_of_its_collection(self):
        self.pick(EXAMPLES.parent / "tests/cli/defaults/typo.sok")
        self.expect_verdict("Best route: 1 step")
        Select(self.find("#verdict select")).select_by_index(1)
        self.expect_verdict("typo.sok:6:6")

    def test_a_map_with_no_start_or_goal_gets_them_by_pointing(self):
        self.pick(self.write("a.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"))
        self.expect_verdict("Point at a cell")
        self.size = 3, 2
        for cell, name in (((0, 0), "Start here"), ((2, 0), "End here")):
            self.drag(cell)
            self.click(name)
        self.expect_verdict("Best route: 4 steps")

    def test_a_dropped_sokoban_collection_offers_each_level(self):
        levels = "; One\n#####\n#@$.#\n#####\n\n; Two\n######\n#@ $.#\n######\n"
        self.browser.execute_script(DROP, "set.txt", levels)
        self.expect_verdict("Best route: 1 step")
        Select(self.find("#verdict select")).select_by_index(1)
        self.expect_verdict("Best route: 2 steps")

    def test_a_text_level_saved_by_notepad_can_be_drawn_on(self):
        self.pick(self.write("방.txt", "; 내 방\r\n@.>\r\n".encode("utf-16")))
        self.expect_verdict("Sound")
        self.size = 3, 1
        self.draw("Rock", (1, 0))
        self.click("Text")
        self.expect_level("; 내 방 @*>")

    def test_a_broken_file_is_named_and_the_level_stays(self):
        self.pick(self.write("bad.tmx", '<map width="3">\n<layer'))
        self.expect_text("#notices", "Not opened. bad.tmx:2:")
        self.expect_verdict("Softlock")

    def test_names_that_look_like_markup_stay_text(self):
        self.load_text("@D>\n", f'legend = [{{char = "D", is = "door", item = "{MARKUP}"}}]\n')
        self.click("Findings")
        self.expect_text("#findings", MARKUP)
        self.browser.execute_script(DROP, f"{MARKUP}.tmx", "<")
        self.expect_text("#notices", MARKUP)
        self.assertEqual(self.find_all('img[src="x"]'), [])

    @in_firefox_too
    def test_a_judges_input_gives_the_answer_and_the_path(self):
        self.solve("boj-2206", "3 6\n010000\n01x111\n")
        self.expect_text("dialog", "input.txt:")
        self.fill("#judge-input", "3 6\n010000\n010111\n000110\n")
        self.click("Solve")
        self.expect_text("#output", "12")
        self.expect_text("#step", "/ 11")
        self.solve("boj-9328", "2\n3 4\n****\n.aA$\n****\n0\n3 3\n***\nB$*\n***\n0\n")
        self.expect_text("#output", "1\n0")
        self.expect_text(".transport", "Route")

    def test_every_problem_is_answered_as_the_command_line_answers_it(self):
        for line in keyway("judge").split("\n\n")[0].splitlines():
            name = line.split()[0]
            text = keyway("gen", name, "--size", "small", "--seed", "20")
            self.solve(name, text)
            self.until(lambda: self.assertEqual(self.find_all("dialog"), []))
            self.expect_verdict(keyway("judge", name, stdin=text).strip())

    def test_an_answer_is_shown_though_the_start_is_blocked(self):
        self.solve("leetcode-1091", "[[1,0,0],[1,1,0],[1,1,0]]")
        self.expect_text("#output", "-1")

    def test_the_search_is_shown_wave_by_wave_in_layers(self):
        self.solve("boj-2206", "3 6\n010000\n010111\n000110\n")
        self.expect_text("#output", "12")
        self.click("Search")
        self.expect_text("#search", "Each layer")
        self.expect_text("#step", "11 / 11")
        filled = self.picture()
        self.fill(".transport input", "3")
        self.assertNotEqual(self.picture(), filled)
        self.click("Edit")
        self.expect_text(".transport", "Route")

    def test_a_dot_in_file_opens_as_a_judges_input(self):
        self.pick(self.write("14442-1.in", "1 3 1\n010\n"))
        self.until(lambda: self.assertEqual(self.value("#problem"), "boj-14442"))
        self.click("Solve")
        self.expect_text("#output", "3")

    def test_a_role_that_is_given_back_has_all_that_it_had(self):
        self.pick(*(EXAMPLES / "ldtk").iterdir())
        self.expect_verdict("Sound")
        before = tomllib.loads(self.rules())
        for card in ("#all-rules .card:nth-of-type(6)", "#all-rules .card:nth-of-type(5)"):
            self.click("Roles")
            self.choose(f"{card} select", "ignore")
            self.expect_verdict("Unsolvable")
            self.reload()
            self.click("Roles")
            self.choose(f"{card} select", "item")
            self.expect_verdict("Sound")
        self.assertEqual(self.value("#all-rules .card:nth-of-type(6) [name=opens]"), "{targets}")
        self.find("#all-rules .card:nth-of-type(6) [type=checkbox]").click()
        self.fill("#all-rules .card:nth-of-type(5) [name=count]", "2")
        del before["legend"][5]["touch"]
        before["legend"][4]["count"] = 2
        self.assertEqual(tomllib.loads(self.rules()), before)

    def test_a_map_with_a_new_object_opens_with_that_object_marked(self):
        rules = (EXAMPLES / "ldtk/keep.keyway.toml").read_text()
        rules = rules.replace('[[legend]]\nclass = "Gem"\nis = "loot"\n', "")
        self.pick(EXAMPLES / "ldtk/keep.ldtk", self.write("keep.keyway.toml", rules))
        self.expect_verdict("Not all is checked")
        self.expect_text("#all-rules .card", "Gem")
        self.choose("#all-rules select", "loot")
        self.expect_verdict("Sound")

    def solve(self, problem, text):
        self.click("Judge input")
        self.until(lambda: Select(self.find("#problem")).select_by_value(problem))
        self.fill("#judge-input", text)
        self.click("Solve")
