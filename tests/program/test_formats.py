"""Each format, read back by a real reader."""

import json
import re
import subprocess
import xml.etree.ElementTree as ET
from html.parser import HTMLParser
from pathlib import Path

import jsonschema
import pytest
from support import FAILED, PASSED, WARNED, buildwhy, diagnose, reports, write

ROOT = Path(__file__).resolve().parents[2]
FORMATS = ["text", "json", "markdown", "github", "azure", "gitlab", "sarif", "junit"]
LOGS = {
    "failed": FAILED,
    "passed": PASSED,
    "warned": WARNED,
    "empty": "",
    "cascade": "make: *** [Makefile:4: all] Error 2\n",
    "diff": "diff --git a/a.c b/a.c\n--- a/a.c\n+++ b/a.c\n@@ -1 +1 @@\n-int a;\n+int b;\n",
    "bytes": b"a.c:1:1: error: caf\xe9 \x00\x07 \xef\xbf\xbf \xed\xa0\x80\nmake: *** [all] Error 1\n",
}
# Text that would mean something to a terminal, a CI runner, Markdown or XML.
MARKUP = [
    "::error::x ##[error]x ##vso[task.complete]x \r::warning::x\n::notice::x",
    "\x1b[2J\x1b]0;title\x07 \x9b2J \u202e",
    "``` ```` </details><img src=x> <!-- ]]> &amp; \"'",
    "` @someone #12 [a](https://example.com) ![a](b) www.example.com a@example.com <https://example.com>",
    "`a`@someone`` | b \\| c `d\\|e` \\",
    "# a *b* _c_ ~~d~~",
]


def strict(properties, optional=()):
    required = [name for name in properties if name not in optional]
    return {"type": "object", "properties": properties, "required": required, "additionalProperties": False}


def array(items, **limits):
    return {"type": "array", "items": items, **limits}


TEXT = {"type": "string", "minLength": 1}
POSITIVE = {"type": "integer", "minimum": 1}
MESSAGE = strict({"text": TEXT})
LEVEL = {"enum": ["error", "warning", "note"]}
# The part of SARIF 2.1.0 that buildwhy writes, with what GitHub demands beyond it.
SARIF_RULE = strict(
    {
        "id": TEXT,
        "shortDescription": MESSAGE,
        "fullDescription": strict({"text": {**TEXT, "maxLength": 1024}}),
        "help": MESSAGE,
        "defaultConfiguration": strict({"level": LEVEL}),
        "properties": strict({"tags": array(TEXT, uniqueItems=True), "precision": {"enum": ["high", "medium", "low"]}}),
    }
)
SARIF_PLACE = strict(
    {
        "artifactLocation": strict({"uri": {"type": "string", "pattern": r"^[\w.~%-][\w.~%/-]*$"}}),
        "region": strict({"startLine": POSITIVE, "startColumn": POSITIVE}, optional=["startColumn"]),
    }
)
SARIF_RESULT = strict(
    {
        "ruleId": TEXT,
        "ruleIndex": {"type": "integer", "minimum": 0},
        "level": LEVEL,
        "message": MESSAGE,
        "locations": array(strict({"physicalLocation": SARIF_PLACE}), minItems=1),
        "partialFingerprints": strict({"primaryLocationLineHash": TEXT}),
    }
)
SARIF_DRIVER = strict({"name": TEXT, "semanticVersion": TEXT, "rules": array(SARIF_RULE, uniqueItems=True)})
SARIF_RUN = strict({"tool": strict({"driver": SARIF_DRIVER}), "results": array(SARIF_RESULT)})
SARIF = strict({"$schema": TEXT, "version": {"const": "2.1.0"}, "runs": array(SARIF_RUN, minItems=1, maxItems=1)})
GITLAB = array(
    strict(
        {
            "description": TEXT,
            "check_name": TEXT,
            "fingerprint": TEXT,
            "severity": {"enum": ["info", "minor", "major", "critical", "blocker"]},
            "location": strict({"path": {**TEXT, "pattern": r"^(?!\.?/)"}, "lines": strict({"begin": POSITIVE})}),
        }
    )
)


class Html(HTMLParser):
    """What GitHub's Markdown parser makes of a document."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.prose, self.code, self.in_code = [], "", "", False
        extensions = ["-e", "table", "-e", "autolink", "-e", "strikethrough"]
        self.feed(subprocess.check_output(["cmark-gfm", "--unsafe", *extensions], input=markdown, encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.in_code = tag == "code"

    def handle_endtag(self, tag):
        self.tags.append("/" + tag)
        self.in_code = False

    def handle_comment(self, data):
        self.tags.append("comment")

    def handle_data(self, data):
        if self.in_code:
            self.code += data
        else:
            self.prose += data

    def structure(self):
        return [tag for tag in self.tags if tag not in ("code", "/code")]


def report_schema():
    return json.loads((ROOT / "schema/report.schema.json").read_text())


def closed(schema):
    """The published schema allows for members added later. Today's reports must have none that it lacks."""
    if not isinstance(schema, dict):
        return schema
    return {
        **({"additionalProperties": False} if "required" in schema else {}),
        **{k: closed(v) for k, v in schema.items()},
    }


def saved_report_saying(text):
    """A saved report with `text` wherever a log's text can end up."""
    report = diagnose(pipe=FAILED)
    build = report["builds"][0]
    lines = [{"log_line": 1, "text": text}]
    place = {"file": text, "line": 1, "column": 1}
    for finding in build["findings"]:
        finding.update(dict.fromkeys(("title", "why", "message", "failing_command", "check"), text))
        finding.update(excerpt=lines, evidence=lines, location=place, user_location=place, units=[text])
        finding.update(fixes=[{"text": text, "command": "run " + text}], confidence="high")
    build.update(command=text, environment={"gcc": {"value": text, "log_line": 1}})
    report.update(source=text, notes=[text])
    return write("report.json", json.dumps(report))


def rendered(format_name, *arguments, **options):
    return buildwhy("--format", format_name, *arguments, **options).stdout


@pytest.fixture(params=LOGS)
def log(request):
    write("src/io.c", "")
    return write("a build.log", LOGS[request.param])


def test_json_follows_its_schema(log):
    jsonschema.validate(diagnose(log), closed(report_schema()))


def test_the_manual_names_every_member_and_category():
    schema = report_schema()
    names = [*schema["properties"], *filter(None, schema["definitions"]["category"]["enum"])]
    names += [name for part in ("build", "finding") for name in schema["definitions"][part]["properties"]]
    manual = (ROOT / "docs/json.md").read_text()
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_a_saved_report_reads_back_unchanged(log):
    saved = rendered("json", log)
    assert rendered("json", write("report.json", saved)) == saved


def test_sarif_is_valid(log):
    sarif = json.loads(rendered("sarif", log))
    jsonschema.validate(sarif, SARIF)
    (run,) = sarif["runs"]
    for result in run["results"]:
        assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]


def test_gitlab_is_valid(log):
    jsonschema.validate(json.loads(rendered("gitlab", log)), GITLAB)


def test_junit_has_a_case_that_fails_with_the_build(log):
    (suite,) = ET.fromstring(rendered("junit", log))
    assert int(suite.get("tests")) == len(suite.findall("testcase")) > 0
    assert int(suite.get("failures")) == len(suite.findall("testcase/failure"))
    assert (suite.find("testcase/failure") is not None) == (diagnose(log)["outcome"] == "failed")


def test_markdown_shows_the_error_as_code():
    page = Html(rendered("markdown", pipe=FAILED))
    assert page.tags[0] == "h4"
    assert "fatal error: zlib.h: No such file or directory" in page.code


@pytest.mark.parametrize(
    ("format_name", "place"),
    [
        ("github", "::error file=src/io.c,line=3,col=10,"),
        ("azure", "sourcepath=src/io.c;linenumber=3;columnnumber=10;"),
        ("gitlab", '"path":"src/io.c","lines":{"begin":3}'),
        ("sarif", '"uri":"src/io.c"},"region":{"startLine":3,"startColumn":10}'),
        ("junit", 'file="src/io.c"'),
    ],
)
def test_a_path_from_a_container_lands_on_the_projects_file(format_name, place):
    write("src/io.c", "")
    assert place in rendered(format_name, pipe=FAILED.replace("src/io.c", "/work/build/../src/io.c"))


def test_an_ambiguous_path_gets_no_file():
    write("a/io.c", "")
    write("b/io.c", "")
    assert rendered("github", pipe=FAILED.replace("src/io.c", "io.c")).startswith("::error title=")


def test_a_baseline_hides_old_warnings_and_shows_new_ones():
    write("good.json", rendered("json", pipe=WARNED))
    options = ["--baseline", "good.json", "--fail-on", "warning"]
    assert buildwhy(*options, pipe=WARNED.replace(":7:", ":70:")).returncode == 0
    done = buildwhy(*options, pipe=WARNED.replace("'size'", "'count'") + WARNED)
    assert (done.returncode, "count" in done.stdout, "size" in done.stdout) == (1, True, False)


@pytest.mark.parametrize("text", MARKUP, ids=range(len(MARKUP)))
@pytest.mark.parametrize("command", [[], ["--all"], ["triage"]], ids=str)
def test_log_text_stays_text(text, command):
    report = saved_report_saying(text)
    outputs = {name: buildwhy(*command, "--format", name, report).stdout for name in FORMATS}
    for name, own_command in (("github", "::error "), ("azure", "##vso[task.logissue ")):
        assert outputs[name].startswith(own_command)
        assert outputs[name].count("\n") == 1
        outputs[name] = outputs[name].removeprefix(own_command)
    for name, output in outputs.items():
        assert not re.search(r"(?m)^\s*::|##\[|##vso|[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", output), name
    assert len(reports(outputs["json"])) == 1
    jsonschema.validate(json.loads(outputs["sarif"]), SARIF)
    jsonschema.validate(json.loads(outputs["gitlab"]), GITLAB)
    assert len(ET.fromstring(outputs["junit"]).findall(".//failure")) == 1


@pytest.mark.parametrize("text", MARKUP, ids=range(len(MARKUP)))
@pytest.mark.parametrize(
    "command", [["--format=markdown"], ["triage", "--format=markdown"], ["issue"], ["issue", "--reply"]], ids=str
)
def test_log_text_adds_nothing_to_the_structure_of_markdown(text, command):
    page = Html(buildwhy(*command, saved_report_saying(text)).stdout)
    plain = Html(buildwhy(*command, saved_report_saying("plain")).stdout)
    assert page.structure() == plain.structure() != []
    assert not re.search(r"@\w|#\d|://|www\.", page.prose)


@pytest.mark.parametrize("format_name", FORMATS)
def test_every_format_masks_secrets(format_name):
    tail = "aB3dE7gH1kL9mN5pQ2sT8vW4yZ6cF0"
    secrets = f"https://bob:hunter2@example.com/a.git with ghp_x1Y2z3\x1b[0m{tail} and API_KEY=swordfish"
    output = rendered(format_name, "--all", pipe=f"a.c:1:1: error: cannot use {secrets}\nmake: *** [all] Error 1\n")
    assert "cannot use" in output
    assert not re.search(f"hunter2|swordfish|x1Y2z3|{tail[:8]}", output)
