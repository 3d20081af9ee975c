"""Figures in an SVG renderer, the report in an HTML parser, and the methods paragraph."""

import io
import re
from pathlib import Path
from xml.etree import ElementTree

import html5lib
import resvg_py
from PIL import Image

SVG = "{http://www.w3.org/2000/svg}"


def test_every_figure_renders(results):
    figures = sorted(results.folder.glob("*.svg"))
    assert {"heatmap", "strips", "timeline", "map", "weights"} < {
        figure.stem for figure in figures
    }
    for figure in figures:
        root = ElementTree.parse(figure).getroot()
        assert not list(root.iter(f"{SVG}script"))
        png = bytes(resvg_py.svg_to_bytes(svg_path=str(figure)))
        picture = Image.open(io.BytesIO(png)).convert("RGB")
        assert picture.width == float(root.get("width"))
        assert picture.getpixel((0, 0)) == (255, 255, 255)
        # Paper and two clusters or one kind of bar; letters need the machine's fonts.
        least = 2 if figure.stem == "weights" else 3
        assert len(picture.getcolors(1 << 24)) >= least, figure.name
        assert Image.open(figure.with_suffix(".png")).width > 3 * picture.width


def test_a_figure_shows_names_as_text(results):
    root = ElementTree.parse(results.folder / "dendrogram.svg").getroot()
    # Right-to-left names stand between isolating marks.
    shown = {text.text.strip("\u2068\u2069") for text in root.iter(f"{SVG}text")}
    assert {name.removesuffix(".txt") for name in results.names} < shown


def test_the_report_is_valid_and_stands_alone(results):
    parser = html5lib.HTMLParser(strict=True, namespaceHTMLElements=False)
    page = parser.parse(results.text("report.html"))
    words = "".join(page.itertext())
    for phrase in [*results.names, "<b>empty.txt", "<i>ö</i>", "<u>kind", "References"]:
        assert phrase in words
    assert all(warning in words for warning in results.report["warnings"])
    assert not {"script", "link", "i", "u"} & {element.tag for element in page.iter()}
    addresses = [
        value
        for element in page.iter()
        for key, value in element.items()
        if key.endswith(("href", "src"))
    ]
    assert all(address.startswith("data:") for address in addresses)
    figures = list(results.folder.glob("*.svg"))
    assert len(list(page.iter(f"{SVG}svg"))) == len(figures)


def test_the_methods_paragraph_follows_the_settings(analyse, texts, results, tmp_path):
    plain = analyse(texts).text("methods.txt")
    talk = tmp_path / "talk.txt"
    talk.write_text("Ann: How was your week, all in all?\nBo: Long.\n" * 20)
    flags = "--seed 7 --k 2 --distance corrected --compressor reference --ignore-case"
    more = "--drop-speaker Bo --equal-length --graph full --starts random --series"
    changed = analyse(texts, talk, *flags.split(), *more.split()).text("methods.txt")
    for phrase in [
        "seed 7",
        "we set k = 2",
        "length-corrected alternative",
        "preset 6",
        "lower case",
        "the turns of “Bo”",
        "equal length",
        "full graph",
        "random starts",
        "999 permutations",
    ]:
        assert phrase in changed and phrase not in plain
    assert f"textkin {results.report['version']} (seed 1)" in plain
    assert "indicated k = 3." in plain


def test_each_citation_has_its_reference_and_each_reference_is_cited(results):
    paragraph, references = results.text("methods.txt").split("\n\nReferences\n")
    cited = re.findall(r"[(;] ?((?:von )?\w+)(?: & \w+| et al\.)?, (\d{4})", paragraph)
    listed = re.findall(r"^([^,]+),.*?\((\d{4})\)", references, re.MULTILINE)
    assert len(listed) > 10 and set(cited) == set(listed)


def keys(value):
    if isinstance(value, list):
        return set().union(*map(keys, value))
    if not isinstance(value, dict):
        return set()
    inner = [part for key, part in value.items() if key not in ("settings", "known")]
    return set(value) | keys(inner)


def test_the_manual_names_every_json_key(results):
    manual = (Path(__file__).parents[2] / "docs/exports.md").read_text(encoding="utf-8")
    assert not keys(results.report) - set(re.findall(r"`(\w+)`", manual))
