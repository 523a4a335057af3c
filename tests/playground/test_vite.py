"""The npm package in a project of its own, under Vite's dev server, which moves its modules."""

import socket
import subprocess
from pathlib import Path

from harness import PlaygroundTest

ROOT = Path(__file__).resolve().parents[2]
PAGE = """<link rel="icon" href="data:,"><output></output><script type="module">
import { init } from "keyway";
const keyway = await init();
document.querySelector("output").textContent = keyway.parse("a#@A>").route({ breaks: 1 }).steps;
</script>"""


class Vite(PlaygroundTest):
    def test_the_package_works_under_the_dev_server(self):
        def npm(*words):
            return subprocess.check_output(["npm", "--silent", *words], cwd=self.folder, text=True)

        (self.folder / "package.json").write_text('{ "type": "module" }')
        (self.folder / "index.html").write_text(PAGE)
        npm("install", "--offline", "./" + npm("pack", str(ROOT / "bindings/js")).strip())
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = free.getsockname()
        vite = [ROOT / "node_modules/.bin/vite", "--host", address[0], "--port", str(address[1])]
        server = subprocess.Popen([*vite, "--strictPort", "-l", "warn"], cwd=self.folder)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)

        def connect():
            with socket.socket() as probe:
                self.assertEqual(probe.connect_ex(address), 0)

        self.until(connect)
        self.browser.get(f"http://{address[0]}:{address[1]}/")
        self.expect_text("output", "6")
        self.leave()
