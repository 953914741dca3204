import re
from datetime import datetime, timedelta, timezone
from pathlib import Path

import pytest
from django.conf import settings
from django.template import Context, Template

from campaign.templatetags import drawings, glossary, icons


def render(source, **context):
    return Template("{% load ui %}" + source).render(Context(context))


def test_of_two_dice_that_tie_only_one_is_marked():
    drawn = render('{% dice 10 faces kept=9 tone="power" %}', faces=[9, 9, 4])
    assert re.findall(r"showing (\d+), (\w+)", drawn) == [("9", "kept"), ("9", "dropped"), ("4", "dropped")]


def test_a_pain_pool_marks_its_best_three():
    drawn = render("{% dice 10 faces best=3 %}", faces=[4, 10, 7, 7, 7])
    assert re.findall(r"showing (\d+), kept", drawn) == ["10", "7", "7"]


def test_each_die_size_has_a_shape_of_its_own():
    assert len({re.search(r' d="(.*?)"', drawings.die(size))[1] for size in (6, 8, 10, 12)}) == 4


def test_a_clock_fills_as_many_wedges_as_it_says():
    drawn = render('{% clock 2 6 label="Alarm" %}')
    assert 'aria-label="Alarm: 2 of 6"' in drawn
    assert [path.count("M") for path in re.findall(r' d="(.*?)"', drawn)] == [4, 2]


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (1e-6, "<1%"), (0.614, "61%"), (0.9999, ">99%"), (1, "100%")]
)
def test_a_small_chance_is_never_shown_as_none(chance, shown):
    assert drawings.percent(chance) == shown


def test_the_odds_bar_stacks_outcomes_from_worst_to_best():
    drawn = render("{% odds_bar odds %}", odds={"success": 0.5, "failure": 0.4, "tie": 0.1})
    assert re.findall(r'<rect class="(\w+)" x="([\d.]+)%"', drawn) == [
        ("failure", "0.00"),
        ("tie", "40.00"),
        ("success", "50.00"),
    ]


@pytest.mark.parametrize(
    "source",
    [
        "{% clock 1 4 label=text %}",
        "{% pips 1 3 label=text %}",
        '{% term "boon" text %}',
        '{% editable "/do/" "name" text 1 label=text %}',
        '{% editable "/do/" "name" text 1 label="Name" lines=3 %}',
        "{% copy_link text label=text %}",
        "{% empty_state text text %}",
    ],
)
def test_text_stays_text(source):
    drawn = render(source, text='"><script>')
    assert "<script" not in drawn
    assert "&quot;&gt;&lt;script&gt;" in drawn


def test_a_time_is_sent_in_utc_for_the_browser_to_localise():
    moment = datetime(2026, 3, 1, 1, 30, tzinfo=timezone(timedelta(hours=2)))
    assert 'datetime="2026-02-28T23:30:00+00:00"' in render("{% when moment %}", moment=moment)


def test_every_term_and_icon_that_a_template_names_exists():
    source = "".join(file.read_text() for file in Path(settings.ROOT, "templates").rglob("*.html"))
    for key in re.findall(r'{% (?:term|meaning) "(.*?)"', source):
        assert glossary.meaning(key)
    assert set(re.findall(r'(?:{% icon |{% empty_state .* icon=)"(.*?)"', source)) <= set(icons.PATHS)
