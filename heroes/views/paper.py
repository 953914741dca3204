"""How closely a Hero's sheet is printed, so that it keeps to one page for as long as that can be read."""

from math import ceil

from heroes.models import PROMPTS, Hero

# The settings of `hero_print.css`: the type's size in points, and the blank lines left for a pencil.
SETTINGS = {"roomy": (9, 8), "close": (8, 0), "packed": (7, 0)}
# In points, on Letter, which is shorter than A4: a column's width, and the height of both together.
COLUMN_WIDTH, COLUMNS_HEIGHT = 250, 1160
# In ems. A letter is as wide as in the widest of the usual system fonts.
LETTER, LINE, BLANK_LINE, AROUND_A_ROW, ALL_HEADINGS = 0.54, 1.25, 1.7, 0.5, 21


def paper_setting(hero: Hero) -> str:
    """For a Hero whose lists are loaded. One who needs a second page anyway gets large type again."""
    lengths = [len(line) for text in _paragraphs(hero) for line in text.splitlines()]
    rows = sum(map(len, (hero.boons, hero.props, hero.kit, hero.edges, hero.paths, hero.quests)))
    for name, (size, blanks) in SETTINGS.items():
        lines = sum(ceil(length * LETTER * size / COLUMN_WIDTH) for length in lengths)
        ems = lines * LINE + blanks * BLANK_LINE + rows * AROUND_A_ROW + ALL_HEADINGS
        if ems * size <= COLUMNS_HEIGHT:
            return name
    return "roomy"


def _paragraphs(hero: Hero) -> list[str]:
    # Stands in for the pips, the kind or the label that a line also has.
    label = " " * 14
    texts = [hero.high_concept, hero.trouble, hero.notes]
    for column, question in PROMPTS.items():
        texts += [question, getattr(hero, column) or label]
    for row in [*hero.boons, *hero.props, *hero.kit]:
        texts.append(label + row.name + row.condition + row.description)
    for edge in hero.edges:
        texts += [label + edge.name, edge.terms.effect, label + edge.limit, edge.description]
    for path in hero.paths:
        terms = filter(None, (path.walked_by, path.stepped_off_by, path.completed_by))
        texts += [label + path.name, *(label + term for term in terms)]
    texts += [quest.name + quest.goal for quest in hero.quests]
    return texts + [label + row.name for row in [*hero.reserves, *hero.disadvantages]]
