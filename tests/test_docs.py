"""Runs every snippet in the manual, each page in an empty folder of its own."""

import doctest
import re
import runpy
import shlex
import sys
from pathlib import Path

import pytest

import ludo_kit
from ludo_kit.documents.schemas import schema
from playing import ROOT
from surface import recorded

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
SNIPPET = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
NOT_RUN = ("text", "sh")  # output, and commands that install or benchmark


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_snippets_work(page, write, cli, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    namespace = {"__name__": __name__}
    for language, text in SNIPPET.findall(page.read_text(encoding="utf-8")):
        if named := re.match(r"# (\S+\.(yaml|py))\n", text):
            write(text, named[1])
            if "examples:" in text and "tollgate" not in text:
                assert [str(r) for r in ludo_kit.check(named[1]) if not r.passed] == []
        elif language == "python":
            exec(text, namespace)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, namespace, page.name, None, 0)
            assert doctest.DocTestRunner().run(test, out=sys.stderr.write).failed == 0
        elif language == "console":
            run_console(text, cli)
        else:
            assert language in NOT_RUN
    for file in Path().glob("*.yaml"):
        if "extends" in file.read_text(encoding="utf-8") and file.name != "typo.yaml":
            assert ludo_kit.load(file, plugins=list(Path().glob("*.py"))).rules


def run_console(text, cli):
    """What a page shows under a command must be part of what the command prints."""
    for command, *shown in (part.splitlines() for part in re.split(r"(?m)^\$ ", text)[1:]):
        program, *arguments = shlex.split(command, comments=True)
        run = cli(arguments + ["--help"] * (arguments[0] == "serve"))
        assert (program, run.status) == ("ludo-kit", int("typo.yaml" in arguments)), run
        assert [line for line in shown if line not in run.out + run.err] == []


def test_the_generated_parts_are_current():
    files = runpy.run_path(ROOT / "docs/generate.py")["generated"]()
    stale = [path.name for path, text in files.items() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "run docs/generate.py"


def test_every_public_name_has_an_entry():
    lines = [
        line
        for line in recorded()
        if line.startswith(("ludo_kit", "hook", "dsl", "event", "plugin"))
    ]
    names = {re.findall(r"\w+", line.partition("(")[0])[-1] for line in lines}
    names |= {*schema("ruleset")["properties"], *schema("board")["properties"]}
    flags = {line.split()[-1] for line in recorded() if re.match("command .* --", line)}
    mentioned = set(re.findall(r"--[\w-]+|\w+", MANUAL))
    assert (names | flags) - mentioned == {"--skill"}  # the default, beside `--no-skill`


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = SNIPPET.sub("", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
