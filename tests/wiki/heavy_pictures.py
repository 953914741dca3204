"""Small files that ask a decoder for a great deal. No encoder sees their size, so they are cheap to make."""

import struct
import zlib

from PIL import Image

from tests.wiki.pictures import saved


def blank_webp(width, height):
    """Lossless. Each of its five codes has one symbol, so the pixels take no bits."""
    size = (width - 1) | (height - 1) << 14
    one_symbol = 0b0001
    codes = sum(one_symbol << 4 * place for place in range(5)) << 3
    stream = b"\x2f" + struct.pack("<II", size, codes) + bytes(7)
    chunk = b"VP8L" + struct.pack("<I", len(stream)) + stream
    return b"RIFF" + struct.pack("<I", 4 + len(chunk)) + b"WEBP" + chunk


def blank_png(width, height):
    """Black, with one bit a pixel."""

    def chunk(kind, content):
        return (
            struct.pack(">I", len(content)) + kind + content + struct.pack(">I", zlib.crc32(kind + content))
        )

    rows = zlib.compress(bytes((1 + (width + 7) // 8) * height), 1)
    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def progressive_jpeg(width, height, mode="RGB"):
    """A small one, with this size in its header. The decoder sets aside room for all of it."""
    content = saved(Image.new(mode, (16, 16)), progressive=True, subsampling=0)
    at = content.index(b"\xff\xc2") + 5
    return content[:at] + struct.pack(">HH", height, width) + content[at + 4 :]
