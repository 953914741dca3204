"""Paths and Edges to start from. Each only fills in the form, for its player to reword."""

from heroes.models import Edge, Path, Serves
from rulebook.blueprints import Blueprint

PATHS = (
    Path(
        name="The unpaid ferry fare",
        walked_by="Doing a stranger a good turn, and refusing anything for it",
        stepped_off_by="Naming my price before I help",
        completed_by="Finding the ferryman who once carried me for nothing",
    ),
    Path(
        name="Last to leave",
        walked_by="Staying behind so that someone else gets clear",
        stepped_off_by="Shutting a door with a friend still on the other side",
    ),
    Path(
        name="What is under the lid",
        walked_by="Opening, reading or tasting something that I was told to leave alone",
        stepped_off_by="Burning a sealed letter unread",
    ),
    Path(
        name="A borrowed name",
        walked_by="Going out of my way to keep up the pretence of who I am",
        stepped_off_by="Answering to my old name in public",
        completed_by="Doing something that the name's first owner would have been proud of",
    ),
    Path(
        name="My sister's shadow",
        walked_by="Taking the harder way because she would have",
        stepped_off_by="Asking her to get me out of trouble",
        completed_by="Succeeding where she once failed",
    ),
)

EDGES = (
    Edge(
        name="I counted the exits",
        blueprint=Blueprint.ALL_LEVELS,
        limit="Getting out of a building in a hurry",
        description="I never sit down in a room without knowing three ways to leave it.",
    ),
    Edge(
        name="Ask me again tomorrow",
        blueprint=Blueprint.MOMENTUM,
        limit="Wearing down someone who has said no",
        serves=Serves.SELF,
        description="Every refusal tells me a little more about what they want.",
    ),
    Edge(
        name="Your bootlace is undone",
        blueprint=Blueprint.REMOVE_PAIN_DIE,
        limit="Facing someone who is proud of their skill",
        description="One well-placed remark, and they are thinking about themselves instead of us.",
    ),
    Edge(
        name="On my whistle",
        blueprint=Blueprint.SPARE_LEVELS,
        limit="Carrying out a plan that we made together",
        serves=Serves.OTHERS,
        description="I watch for the moment, so that the others need only act.",
    ),
    Edge(
        name="It has had worse dents",
        blueprint=Blueprint.LESS_HARM,
        serves=Serves.SELF,
        description="The blow lands on the thing that I trust most, and not on me.",
    ),
)

EXAMPLES: dict[str, tuple[Path | Edge, ...]] = {"path": PATHS, "edge": EDGES}
