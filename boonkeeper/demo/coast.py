"""The demo's map of the coast at Saltmarrow. It is drawn here, and comes out the same each time."""

import math
from io import BytesIO
from itertools import pairwise
from random import Random

from PIL import Image, ImageDraw

Point = tuple[float, float]

WIDTH, HEIGHT = 1500, 1000
# It is drawn this many times as large, and scaled down for smooth lines.
FINE = 2
INK, LAND, WOOD, ROOF, ROAD = "#4a3423", "#eadbb4", "#b9bd86", "#b5623a", "#96653a"
SEA, SHOAL, DROWNED = "#a9c4bb", "#bfd3c2", "#6f948e"
SHORE: list[Point] = [
    *[(1010, -20), (960, 90), (1040, 170), (1130, 235), (1050, 275), (900, 235), (760, 270), (655, 370)],
    *[(630, 500), (670, 630), (780, 735), (900, 770), (930, 830), (810, 880), (740, 1020)],
]
RIVER: list[Point] = [(120, 250), (260, 360), (330, 520), (480, 640), (600, 660), (705, 650)]
HIGHWAY: list[Point] = [(520, 450), (470, 300), (560, 190), (760, 150), (930, 185), (1060, 232)]


class _Pen:
    def __init__(self) -> None:
        self.sheet = Image.new("RGB", (WIDTH * FINE, HEIGHT * FINE), SEA)
        self._draw = ImageDraw.Draw(self.sheet)
        self.chance = Random(7)

    def line(self, points: list[Point], colour: str = INK, width: float = 1.5) -> None:
        self._draw.line([(x * FINE, y * FINE) for x, y in points], colour, round(width * FINE), "curve")

    def shape(self, points: list[Point], fill: str, outline: str = INK) -> None:
        self._draw.polygon([(x * FINE, y * FINE) for x, y in points], fill)
        self.line([*points, points[0]], outline)

    def roughened(self, points: list[Point], times: int = 4) -> list[Point]:
        """Each stretch gets a bend in its middle, and so on."""
        for _ in range(times):
            bent = points[:1]
            for (x, y), (next_x, next_y) in pairwise(points):
                bend = self.chance.uniform(-0.16, 0.16)
                middle = ((x + next_x) / 2 + (next_y - y) * bend, (y + next_y) / 2 - (next_x - x) * bend)
                bent += [middle, (next_x, next_y)]
            points = bent
        return points

    def scattered(self, middle: Point, reach: Point, gap: float) -> list[Point]:
        """Spots in an oval that keep apart, from the back to the front."""
        spots: list[Point] = []
        for _ in range(300):
            turn, out = self.chance.uniform(0, math.tau), math.sqrt(self.chance.random())
            spot = (middle[0] + reach[0] * out * math.cos(turn), middle[1] + reach[1] * out * math.sin(turn))
            if all(math.dist(spot, other) > gap for other in spots):
                spots.append(spot)
        return sorted(spots, key=lambda spot: spot[1])

    def house(self, x: float, y: float, *, tall: float = 11, drowned: bool = False) -> None:
        ink, wall, roof = (DROWNED, SHOAL, SEA) if drowned else (INK, "#f7edd2", ROOF)
        self.shape([(x - 8, y), (x + 8, y), (x + 8, y - tall), (x - 8, y - tall)], wall, ink)
        self.shape([(x - 11, y - tall), (x + 11, y - tall), (x, y - tall - 11)], roof, ink)
        self.line([(x, y), (x, y - 6)], ink, 3)

    def tree(self, x: float, y: float) -> None:
        self.line([(x, y), (x, y + 7)])
        self.shape([(x - 9, y), (x + 9, y), (x, y - 24)], WOOD)

    def hill(self, x: float, y: float) -> None:
        high = self.chance.uniform(34, 56)
        self.shape([(x - 46, y), (x, y - high), (x + 46, y)], LAND, LAND)
        self.shape([(x, y - high), (x + 46, y), (x + 8, y)], "#cdb88a", "#cdb88a")
        self.line(self.roughened([(x - 46, y), (x, y - high), (x + 46, y)], 2), width=2)

    def compass(self, x: float, y: float) -> None:
        for eighth in (1, 3, 5, 7, 0, 2, 4, 6):
            turn, reach = eighth * math.tau / 8, 44 if eighth % 2 else 80
            tip = (x + reach * math.sin(turn), y - reach * math.cos(turn))
            for side, fill in ((-1, LAND), (1, INK if eighth else ROOF)):
                flank = turn + side * math.tau / 8
                self.shape([(x, y), tip, (x + 16 * math.sin(flank), y - 16 * math.cos(flank))], fill)


def draw_the_coast() -> bytes:
    pen = _Pen()
    shore = pen.roughened(SHORE)
    for breadth, colour in ((96, "#b1c9be"), (46, SHOAL)):
        pen.line(shore, colour, breadth)
    for x, y in pen.scattered((1290, 480), (160, 380), 95):
        pen.line([(x + step, y + 3 * math.sin(step / 3)) for step in range(38)], DROWNED)
    pen.shape([(-20, -20), *shore, (-20, HEIGHT + 20)], LAND)
    pen.line(shore, width=2.5)
    river = pen.roughened(RIVER, 3)
    pen.line(river[:-4], INK, 13)
    pen.line(river, SHOAL, 10)
    road = pen.roughened(HIGHWAY, 3)
    for dash in list(pairwise(road))[::2]:
        pen.line(list(dash), ROAD, 3)
    for x, y in pen.scattered((230, 165), (170, 70), 58):
        pen.hill(x, y)
    for x, y in [*pen.scattered((260, 800), (200, 130), 27), *pen.scattered((150, 500), (85, 80), 27)]:
        pen.tree(x, y)
    for x, y in pen.scattered((520, 490), (85, 105), 31):
        pen.house(x, y)
    for x, y in pen.scattered((890, 510), (140, 135), 42):
        pen.house(x, y, drowned=True)
    for y in (430, 560):
        pen.line([(615, y), (715, y + 8)], ROAD, 7)
    pen.house(1085, 240, tall=42)
    pen.compass(1340, 850)
    for inset, width in ((6, 12), (20, 1.5)):
        right, foot = WIDTH - inset, HEIGHT - inset
        pen.line([(inset, inset), (right, inset), (right, foot), (inset, foot), (inset, 0)], INK, width)
    file = BytesIO()
    pen.sheet.reduce(FINE).save(file, "PNG", compress_level=1)
    return file.getvalue()
