import base64
import gzip
import json
import zlib
from xml.etree import ElementTree

from browsers import EXAMPLES
from harness import in_firefox_too, keyway
from page import PageTest


def link(content):
    """A link of version 1, made without the playground's help. It must open in every release."""
    return "#v1." + base64.urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


LEVEL = {
    "main": "a.txt",
    "format": "text",
    "rules": "",
    "files": [{"path": "a.txt", "text": "@aA>"}],
}
STORED = EXAMPLES.parent / "tests/release/1.1/stored"


def crypt():
    names = ("crypt.tmx", "crypt.keyway.toml", "tiles.tsx")
    return {f"game/{name}": (EXAMPLES / "tiled" / name).read_text() for name in names}


class Keeping(PageTest):
    def setUp(self):
        super().setUp()
        self.visit()
        self.load_text("@....>\n")
        self.expect_verdict("5 steps")

    @in_firefox_too
    def test_work_survives_a_reload_and_a_link_carries_it(self):
        self.reload()
        self.expect_verdict("5 steps")
        self.click("Save")
        self.until(lambda: self.assertIn("#v1.", self.value("#link")))
        address = self.value("#link")
        self.click("Close")
        self.load_text("@>\n")
        self.leave()
        self.browser.get(address)
        self.expect_verdict("5 steps")

    def test_a_link_leaves_earlier_work_among_the_kept_levels(self):
        self.leave()
        self.visit(link(json.dumps(LEVEL).encode()))
        self.expect_verdict("3 steps")
        self.reload()
        self.click("Levels")
        self.wait_for(".kept:nth-child(2) button").click()
        self.expect_verdict("5 steps")

    def test_a_bad_link_says_why_and_the_level_stays(self):
        for fragment, words in (
            (link(json.dumps(LEVEL).encode())[:-9], "damaged"),
            (link(b" " * (40 << 20)), "more than a link may"),
            (link(b'{"main": 1}'), "damaged"),
            ("#v2.abc", "newer"),
            (link(json.dumps({**LEVEL, "rules": "["}).encode()), "a.keyway.toml:1:"),
        ):
            self.leave()
            self.visit(fragment)
            self.expect_text("#notices", words)
            self.expect_verdict("5 steps")

    def test_the_text_the_rules_and_a_picture_are_saved(self):
        self.fill("#rules-text", "# 규칙\n")
        self.click("Save")
        for name in ("level.txt", "level.keyway.toml", "level.svg"):
            self.click(name)
        self.assertEqual(self.downloaded("level.txt").read_text(), "@....>\n")
        self.assertEqual(self.downloaded("level.keyway.toml").read_text(), "# 규칙\n")
        self.assertTrue(
            ElementTree.parse(self.downloaded("level.svg")).getroot().tag.endswith("svg")
        )

    @in_firefox_too
    def test_two_tabs_each_keep_their_own_version(self):
        first = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        second = self.browser.current_window_handle
        self.addCleanup(self.browser.switch_to.window, first)
        self.addCleanup(lambda: (self.browser.switch_to.window(second), self.browser.close()))
        self.visit()
        self.expect_verdict("5 steps")
        self.browser.switch_to.window(first)
        self.load_text("@.....>\n")
        self.browser.switch_to.window(second)
        self.load_text("@......>\n")
        self.expect_text("#notices", "another tab")
        self.click("Levels")
        self.wait_for(".kept:nth-child(2) button").click()
        self.expect_verdict("6 steps")
        self.load_text("@.......>\n")
        self.browser.switch_to.window(first)
        self.reload()
        self.expect_verdict("6 steps")
        for version in ("@.....>", "@......>", "@.......>"):
            self.assertIn(version, self.stored())

    def test_a_level_stays_until_it_is_deleted(self):
        for steps in range(21):
            level = {**LEVEL, "files": [{"path": "a.txt", "text": f"@{'.' * steps}>"}]}
            self.browser.execute_script(
                "location.hash = arguments[0]", link(json.dumps(level).encode())
            )
            self.expect_verdict(f": {steps + 1} step")
        self.click("Levels")
        self.expect_text(".kept:nth-child(22)", "level")
        self.find('.kept:nth-child(22) [aria-label="Delete"]').click()
        self.browser.switch_to.alert.accept()
        self.until(lambda: self.assertNotIn("level.txt", self.stored()))

    def test_a_link_stays_in_the_address_until_its_level_is_kept(self):
        self.leave()
        send = self.browser.execute_cdp_cmd
        send("Network.enable", {})
        send("Network.setBlockedURLs", {"urls": ["*.wasm"]})
        try:
            self.visit(link(json.dumps(LEVEL).encode()))
        finally:
            send("Network.setBlockedURLs", {"urls": []})
        self.browser.refresh()
        self.expect_verdict("3 steps")
        self.assertNotIn("#", self.browser.current_url)

    def test_the_last_keystroke_on_a_large_map_survives_a_reload(self):
        files = crypt()
        files["game/crypt.tmx"] += f"<!-- {'x' * (20 << 20)} -->"
        self.pick(*(self.write(path.split("/")[1], text) for path, text in files.items()))
        self.expect_verdict("25 steps")
        self.click("Text")
        for count in range(10):
            self.fill("#rules-text", f"# edit {count}\n" + files["game/crypt.keyway.toml"])
        self.reload()
        self.click("Text")
        self.assertIn("# edit 9", self.value("#rules-text"))

    def test_a_level_has_a_picture_and_keeps_the_name_that_it_is_given(self):
        self.click("Levels")
        blank = (
            "return !arguments[0].getContext('2d').getImageData(0, 0, 999, 999).data.some(Boolean)"
        )
        canvas = self.wait_for(".kept canvas")
        self.until(lambda: self.assertFalse(self.browser.execute_script(blank, canvas)))
        self.click("Rename")
        self.browser.switch_to.alert.send_keys("The <b>hall")
        self.browser.switch_to.alert.accept()
        self.expect_text(".kept", "The <b>hall")
        self.click("Close")
        self.load_text("@.>\n")
        self.reload()
        self.click("Levels")
        self.expect_text(".kept:only-child", "The <b>hall")

    def test_a_links_files_can_be_saved(self):
        self.leave()
        self.visit(json.loads((STORED / "links.json").read_text())["tiled"])
        self.click("Save")
        for name in ("crypt.tmx", "tiles.tsx", "crypt.keyway.toml"):
            self.click(name)
            self.downloaded(name)
        route = keyway("route", self.downloaded("crypt.tmx"), "--json")
        self.assertEqual(json.loads(route)["steps"], 25)

    def test_save_has_no_link_for_a_faulty_level_and_follows_the_level_that_is_open(self):
        self.load_text("@?>\n")
        self.click("Save")
        self.expect_text("dialog", "no link")
        address = link(json.dumps(LEVEL).encode())
        self.browser.execute_script("location.hash = arguments[0]", address)
        self.expect_text("#link-files", "a.txt")


class Leaks(PageTest):
    def expect_only_the_map_and_its_files(self, folder):
        self.expect_verdict("25 steps")
        self.click("Save")
        self.until(lambda: self.assertIn("#v1.", self.value("#link")))
        packed = self.value("#link").partition("#v1.")[2]
        content = json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "===")))
        paths = {folder + "crypt.tmx", folder + "tiles.tsx"}
        self.assertEqual({file["path"] for file in content["files"]}, paths)
        listed = set(self.text("#link-files").split())
        self.assertEqual(listed, paths | {folder + "crypt.keyway.toml"})
        self.assertNotIn("hunter2", self.stored())

    @in_firefox_too
    def test_a_folders_other_files_are_in_no_link_and_no_store(self):
        self.visit()
        others = (".env", ".git/config", "main.c", "old/tiles.tsx", "Cargo.toml", "LICENSE.txt")
        self.drop_folder(crypt() | {f"game/{name}": "hunter2" for name in others})
        self.expect_only_the_map_and_its_files("game/")

    def test_a_wrong_answer_to_a_missing_file_is_not_taken(self):
        self.visit()
        self.pick(EXAMPLES / "tiled/crypt.tmx", EXAMPLES / "tiled/crypt.keyway.toml")
        self.expect_text("#missing", "tiles.tsx")
        self.pick(self.write("secret.tsx", "hunter2"))
        self.expect_text("dialog", "not taken")
        self.pick(EXAMPLES / "tiled/tiles.tsx", self.folder / "secret.tsx")
        self.expect_only_the_map_and_its_files("")

    def test_links_of_release_1_1_open_without_their_extra_files(self):
        links = json.loads((STORED / "links.json").read_text())
        self.visit(links["drawn"])
        self.expect_verdict("6 steps")
        self.leave()
        self.visit(links["tiled"])
        self.expect_only_the_map_and_its_files("")

    @in_firefox_too
    def test_levels_kept_by_release_1_1_open_without_their_extra_files(self):
        self.assertIn("hunter2", self.stored((STORED / "playground.json").read_text()))
        self.visit()
        self.expect_verdict("6 steps")
        self.click("Text")
        self.assertIn("# 규칙", self.value("#rules-text"))
        self.click("Levels")
        self.wait_for(".kept:nth-child(2):last-child button").click()
        self.expect_only_the_map_and_its_files("")


class Package(PageTest):
    @in_firefox_too
    def test_a_page_can_import_it_with_no_bundler(self):
        script = """const done = arguments[0];
        import("/package/index.js").then(({ init }) => init())
          .then((keyway) => keyway.parse("@aA>").route().steps).then(done, (e) => done(`${e}`));"""
        self.assertEqual(self.browser.execute_async_script(script), 3)


class Learning(PageTest):
    def test_the_first_load_is_small(self):
        self.browser.execute_cdp_cmd("Network.clearBrowserCache", {})
        self.host.served.clear()
        self.visit()
        self.expect_verdict("Softlock")
        self.assertIn(".wasm", {file.suffix for file in self.host.served})
        size = sum(len(gzip.compress(file.read_bytes())) for file in set(self.host.served))
        self.assertLess(size, 1_500_000)

    def test_the_gallery_has_every_example_and_preset(self):
        self.visit()
        self.click("Levels")
        count = len(self.until(lambda: self.find_all(".gallery button") or self.fail()))
        examples = [*EXAMPLES.glob("mechanics/*.txt"), *EXAMPLES.glob("faults/*.txt")]
        presets = list(EXAMPLES.parent.glob("src/formats/init/presets/*.toml"))
        self.assertEqual(count, len(examples) + 5 + len(presets) + 4)

    def test_korean_and_the_theme_are_remembered(self):
        self.visit()
        self.click("Dark theme")
        self.click("한국어")
        self.expect_verdict("소프트락")
        self.reload()
        self.expect_verdict("소프트락")
        self.assertEqual(self.find("html").get_attribute("data-theme"), "dark")
