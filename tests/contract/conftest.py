"""The promises that outside tools rely on, checked over HTTP alone. Changing one of these breaks them."""

import pytest

from tests.contract.tool import Group, Tool


@pytest.fixture(scope="session")
def tools(shared_server):
    tools = [Tool(shared_server, f"contract-{name}") for name in ("gm", "ann", "ben", "stranger")]
    yield tools
    for tool in tools:
        tool.http.close()


@pytest.fixture
def group(server, tools):
    return Group(tools)
