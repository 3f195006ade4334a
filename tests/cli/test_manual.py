"""The README and docs/ lead only to what exists, and show only commands that the program takes."""

import re

from harness import ROOT, product_sources

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text())


def links(page):
    """Each link within the project, as its file and its anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_and_their_anchors_exist():
    broken = [
        (page.name, target.name, anchor)
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {target for target, _ in links(PAGES[0])} == set()


def test_commands_have_only_options_that_exist(project):
    commands = project.report("help")["commands"]
    text = "\n".join([page.read_text() for page in PAGES] + [command["examples"] for command in commands])
    options = {command["name"]: {option["name"] for option in command["options"]} for command in commands}
    shown = re.findall(r"(?:`|^ *|\$ |\| |: )assay ([a-z-]+)\b([^`|#\n]*--[^`|#\n]*)", text, re.MULTILINE)
    unknown = [
        (name, option)
        for name, rest in shown
        for option in re.findall(r"--[a-z-]+", rest.split(" -- ")[0])
        if name in options and option not in options[name]
    ]
    assert len(shown) > 50 and unknown == []


def test_the_limits_of_size_are_those_of_the_code():
    source = "".join(path.read_text() for path in product_sources())
    sizes = {name: int(size) for name, size in re.findall(r"\b(\w+_MB)(?<!_PER_MB) = (\d+)", source)}
    page = (ROOT / "docs" / "limits.md").read_text()
    stated = {
        int(size.replace(",", "")) * {"MB": 1, "GB": 1024}[unit]
        for size, unit in re.findall(r"([\d,]+) ([MG]B)", page)
    }
    assert sizes and {name: size for name, size in sizes.items() if size not in stated} == {}
