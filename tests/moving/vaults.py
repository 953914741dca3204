"""Small vaults, and what a reader makes of them."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from wiki.moving.files import Upload
from wiki.moving.markers import fill
from wiki.moving.reading import read_source


def zipped(files, method=ZIP_DEFLATED):
    content = BytesIO()
    with ZipFile(content, "w", method) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return content.getvalue()


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def read_file(content, name="vault.zip"):
    return read_source([Upload(name, BytesIO(content))])


def read_vault(files):
    return read_file(zipped({".obsidian/app.json": "{}"} | files))


def pages_of(files):
    return {page.key: page for page in read_vault(files).pages}


def page_of(text, **others):
    return pages_of({"Page.md": text} | others)["Page.md"]


def by_key(text):
    """With each link's target as the key of what it leads to."""
    return fill(text, lambda key: f"<{key}>", lambda key: f"<{key}>")


def exported(person, campaign, query=""):
    response = person.send("GET", f"{campaign}/notes/export/{query}")
    assert (response.status_code, response["Content-Type"]) == (200, "application/zip")
    return response.getvalue()
