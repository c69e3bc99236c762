"""Holds the README and the manual against the program. It needs only the standard library.

    python3 tests/commands/manual.py BUILD_FOLDER [--slow]

A `console` block shows commands after "$ ", each with some or all of the lines that it prints. One
that is marked `console slow` is run only with --slow. A `yaml` block is a whole config, and is
saved for the page's commands if its first line is "# NAME.yaml".
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv[1]).resolve()
README = SOURCE / "README.md"
PAGES = sorted([*SOURCE.glob("*.md"), *SOURCE.glob("docs/**/*.md")])
STUDIES = [page for page in PAGES if page.parent.name == "studies"]
FENCE = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FIGURE = re.compile(r"\d+\.\d+")


def run(command, folder=SOURCE, text=None):
    path = f"{BUILD}:{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        env=os.environ | {"PATH": path},
        input=text,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


def blocks(page):
    return FENCE.findall(page.read_text())


def prose(page):
    return FENCE.sub("", page.read_text())


def examples(block):
    """Returns each command of a console block, with the lines that are shown after it."""
    parts = [part.splitlines() for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
    return [(lines[0], lines[1:]) for lines in parts]


def shown(pages):
    consoles = [text for page in pages for kind, text in blocks(page) if "console" in kind]
    return {command: "\n".join(lines) for text in consoles for command, lines in examples(text)}


def unsupported(text, output):
    """Returns the figures of the text that no figure of the output rounds to."""
    known = [float(figure) for figure in FIGURE.findall(output)]
    plain = re.sub(r"`[^`]*`|\]\([^)]*\)", "", text)
    return [
        figure
        for figure in FIGURE.findall(plain)
        if not any(
            abs(number - float(figure)) <= 0.5001 * 10 ** -len(figure.split(".")[1])
            for number in known
        )
    ]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def check_page(self, page, folder):
        (folder / "configs").symlink_to(SOURCE / "configs")
        for kind, text in blocks(page):
            if kind == "yaml":
                run("chips run - --dry-run", folder, text)
                if named := re.match(r"# (\S+\.yaml)\n", text):
                    (folder / named[1]).write_text(text)
            elif kind == "console" or (kind == "console slow" and "--slow" in sys.argv):
                for command, lines in examples(text):
                    printed = iter(run(command, folder).splitlines())
                    self.assertTrue(lines, command)
                    for line in lines:
                        self.assertTrue(line == "..." or line in printed, f"{command}\n{line}")

    def test_commands_print_what_is_shown(self):
        self.assertGreater(len(shown(PAGES)), 15)
        for page in PAGES:
            with self.subTest(page.name), tempfile.TemporaryDirectory() as folder:
                self.check_page(page, Path(folder))

    def test_figures_of_studies_are_in_their_output(self):
        for page in [*STUDIES, SOURCE / "docs/guide.md"]:
            self.assertEqual(unsupported(prose(page), "\n".join(shown([page]).values())), [], page)

    def test_the_readme_agrees_with_its_commands(self):
        table = next(text for kind, text in blocks(README) if text.startswith("strategy"))
        self.assertTrue(run("chips show results/reference/billion").startswith(table))
        with tempfile.TemporaryDirectory() as folder:
            solved = json.loads(run(f"chips solve configs/billion.yaml --json --out {folder}"))
        for point in solved["points"]:
            self.assertRegex(table, rf"\n{point['strategy']} .* {point['exact_mean']:.6f} ")
        rows = re.findall(r"^\| [^|]*\? \| (.*) \| `(.*)` \|$", prose(README), re.MULTILINE)
        self.assertGreater(len(rows), 4)
        for answer, command in rows:
            output = shown(STUDIES).get(f"chips {command}") or run(f"chips {command}")
            self.assertEqual(unsupported(answer, output), [], command)
        speed = prose(README).split("## Speed")[1].split("\n## ")[0]
        self.assertEqual(unsupported(speed, (SOURCE / "docs/performance.md").read_text()), [])

    def test_tables_are_whole(self):
        for page in PAGES:
            for table in re.findall(r"(?:^\|.*\n)+", prose(page), re.MULTILINE):
                self.assertRegex(table, r"\A.*\n\|---", page.name)

    def test_links_lead_somewhere(self):
        linked = set()
        for page in PAGES:
            for target in re.findall(r"\]\((?!https?:)([^)]*)\)", prose(page)):
                name, _, anchor = target.partition("#")
                path = (page.parent / name).resolve() if name else page
                self.assertTrue(path.exists(), f"{page}: {target}")
                self.assertTrue(not anchor or anchor in anchors(path), f"{page}: {target}")
                linked |= {path} if page == README else set()
        self.assertEqual(set(PAGES) - linked, {README})

    def test_every_command_and_option_is_covered(self):
        manual = "\n".join(page.read_text() for page in PAGES)
        man_page = (BUILD / "generated/chips.1").read_text().replace("\\-", "-")

        def complete(*words):
            script = f"source packaging/chips.bash; COMP_WORDS=(chips {' '.join(words)})"
            return run(
                f'{script} COMP_CWORD={len(words)}; _chips; echo "${{COMPREPLY[@]}}"'
            ).split()

        for command in re.findall(r"^  ([a-z]+)  ", run("chips --help"), re.MULTILINE):
            options = re.findall(r"^  (--[a-z-]+)", run(f"chips {command} --help"), re.MULTILINE)
            section = man_page.split(f'.SS "chips {command} ')[1].split("\n.S")[0]
            self.assertIn(command, complete("''"))
            self.assertIn(f"[`{command}", (SOURCE / "docs/commands.md").read_text())
            self.assertEqual(complete(command, "-"), options)
            for option in options:
                self.assertIn(f"\n.B {option}", section)
                self.assertTrue(option in manual, option)

    def test_every_key_is_covered(self):
        manual = "\n".join(page.read_text() for page in PAGES)
        for key in re.findall(r'"(\w+)": \{\s*"description"', run("chips schema")):
            self.assertTrue(re.search(f"[`{{]{key}[`:]", manual), key)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
