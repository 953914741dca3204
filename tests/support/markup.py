"""Reading a page in a test, whichever way the formatter has broken its lines."""

from django.utils.html import strip_tags


def one_line(html):
    """The markup with each run of white space as one space."""
    return " ".join(html.split())


def words_of(html):
    return one_line(strip_tags(html))
