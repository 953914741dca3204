import pytest
from django.db import connection

from campaign.recording.history import list_history


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL cannot index long text")
def test_a_search_reads_the_words_from_their_index(table):
    for person in (table.gm, table.owner):
        assert "entry_search" in list_history(person.member, q="quokka")[:20].explain()
