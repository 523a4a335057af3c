"""The playground's parts, as a test works them."""

from harness import PlaygroundTest
from selenium.webdriver.support.select import Select

# The viewport fits the map into the canvas, less a margin, with cells of at most 64 pixels.
MARGIN, LARGEST_CELL = 20, 64
# A driver cannot drop a folder, so each file is given the path that it would have in one.
DROP_FOLDER = """
const files = Object.entries(arguments[0]).map(([path, text]) =>
  Object.assign(new File([text], path.split("/").pop()), { path: `/${path}` }));
const input = document.querySelector('header input[type="file"]');
Object.defineProperty(input, "files", { value: files, configurable: true });
input.dispatchEvent(new Event("change", { bubbles: true }));
delete input.files;
"""
STORE = """
const [entries, done] = arguments;
const opening = indexedDB.open("keyval-store");
opening.onupgradeneeded = () => opening.result.createObjectStore("keyval");
opening.onsuccess = () => {
  const store = opening.result.transaction("keyval", "readwrite").objectStore("keyval");
  const bytes = (_, x) => (x?.Uint8Array ? new TextEncoder().encode(x.Uint8Array) : x);
  const text = (_, x) => (ArrayBuffer.isView(x) ? new TextDecoder().decode(x) : x);
  for (const [key, value] of Object.entries(JSON.parse(entries, bytes))) store.put(value, key);
  store.getAll().onsuccess = ({ target }) => {
    store.transaction.oncomplete = () => done(JSON.stringify(target.result, text));
    opening.result.close();
  };
};
"""


class PageTest(PlaygroundTest):
    def expect_verdict(self, part):
        self.expect_text('#verdict[aria-busy="false"]', part)

    def load_text(self, level, rules=""):
        self.click("Text")
        self.fill("#rules-text", rules)
        self.fill("#level-text", level)
        self.wait_for('#verdict[aria-busy="false"]')
        self.size = len(level.split()[0]), len(level.split())

    def value(self, selector):
        script = "return arguments[0].value ?? arguments[0].cmTile.root.view.state.doc.toString()"
        return self.browser.execute_script(script, self.wait_for(selector))

    def rules(self):
        self.click("Text")
        return self.value("#rules-text")

    def open_example(self, name):
        self.click("Levels")
        self.wait_for("dialog[open] .gallery button")  # A brush may have the same name.
        self.click(name)
        self.until(lambda: self.assertEqual(self.find_all("dialog"), []))
        self.settle()

    def settle(self):
        """Waits for the last word on the level, and returns the verdict's title."""
        self.until(lambda: self.assertNotIn("Stop", self.find('#verdict[aria-busy="false"]').text))
        return self.find("#verdict h2").text

    def control(self, key, code):
        """Presses Ctrl with the key that has this letter and this place."""
        event = {"type": "keyDown", "modifiers": 2, "key": key, "code": code}
        self.browser.execute_cdp_cmd("Input.dispatchKeyEvent", event)

    def focused(self):
        return self.browser.switch_to.active_element

    def expect_level(self, level):
        self.until(lambda: self.assertEqual(self.value("#level-text").split(), level.split()))

    def spot(self, x, y):
        """Where a cell's middle is on the screen, while the whole map is in view."""
        self.next_frame()
        box = self.box("#map")
        columns, rows = self.size
        room = (box["width"] - 2 * MARGIN) / columns, (box["height"] - 2 * MARGIN) / rows
        side = min(*room, LARGEST_CELL)
        return (
            round(box["x"] + box["width"] / 2 + (x + 0.5 - columns / 2) * side),
            round(box["y"] + box["height"] / 2 + (y + 0.5 - rows / 2) * side),
        )

    def drag(self, *cells):
        first, *rest = (self.spot(*cell) for cell in cells)
        actions = self.actions()
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*first).pointer_down()
        for spot in rest:
            pointer.move_to_location(*spot)
        pointer.pointer_up()
        actions.perform()

    def draw(self, brush, *cells):
        self.click(brush)
        self.drag(*cells)

    def choose(self, selector, text):
        self.until(lambda: Select(self.find(selector)).select_by_visible_text(text))

    def pick(self, *files):
        scope = "dialog" if self.find_all("dialog[open]") else "header"
        self.find(f'{scope} input[type="file"]').send_keys("\n".join(map(str, files)))

    def drop_folder(self, files):
        self.browser.execute_script(DROP_FOLDER, files)

    def stored(self, entries="{}"):
        """Puts these entries, as JSON, in the browser's store, and returns all that it holds."""
        return self.browser.execute_async_script(STORE, entries)

    def write(self, name, content):
        file = self.folder / name
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def picture(self):
        self.next_frame()
        return self.browser.execute_script("return document.querySelector('#map').toDataURL()")
