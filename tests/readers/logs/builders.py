"""Small LAS, DLIS and LIS files, written from the formats' rules."""

import math
import struct

CURVES = "DEPT.M : Depth\nGR.GAPI : Gamma ray\nRHOB.G/C3 : Density"
DATA = "100.0 50 2.1\n100.5 -999.25 2.2\n101.0 70 2.3"


def las(well="", curves=CURVES, data=DATA, version="VERS. 2.0 :\nWRAP. NO :", parameters="", more=""):
    return f"~V\n{version}\n~W\nNULL. -999.25 :\n{well}\n~P\n{parameters}\n~C\n{curves}\n{more}\n~A\n{data}\n"


_FLOAT, _SHORT, _IDENT, _ASCII, _NAME = 2, 15, 19, 20, 23


def _counted(text):
    return bytes([len(text)]) + text.encode("latin-1")


def _object_name(text):
    return b"\x01\x00" + _counted(text)


def _segment(body, kind, explicit):
    padding = max(12 - len(body), 2 - len(body) % 2)
    body += bytes([padding]) * padding
    segment = struct.pack(">HBB", len(body) + 4, 0x81 if explicit else 0x01, kind) + body
    return struct.pack(">HBB", len(segment) + 4, 0xFF, 1) + segment


def _set(kind, name, template, objects):
    encode = {_FLOAT: struct.Struct(">f").pack, _SHORT: lambda value: bytes([value]), _NAME: _object_name}
    body = b"\xf0" + _counted(name) + b"".join(b"\x34" + _counted(x) + bytes([code]) for x, code in template.items())
    for object_name, *attributes in objects:
        body += b"\x70" + _object_name(object_name)
        for code, value in zip(template.values(), attributes, strict=True):
            values = value if isinstance(value, list) else [value]
            body += b"\x29" + bytes([len(values)]) + b"".join(map(encode.get(code, _counted), values))
    return _segment(body, kind, explicit=True)


def dlis_logical_file(well="15/9-F-1", channels=(("TDEP", "m"), ("GR", "gAPI")), rows=None, parameters=()):
    rows = rows or [(100, 50), (100.5, -999.25), (101, 70), (101.5, 80)]
    names = list(dict.fromkeys(name for name, _ in channels))
    template = {"UNITS": _IDENT, "REPRESENTATION-CODE": _SHORT, "DIMENSION": _SHORT}
    return b"".join(
        [
            _set(0, "FILE-HEADER", {"ID": _ASCII}, [("0", "test")]),
            _set(1, "ORIGIN", {"WELL-NAME": _ASCII, "COMPANY": _ASCII}, [("ORIGIN", well, "Example Oil")]),
            _set(5, "PARAMETER", {"VALUES": _ASCII}, parameters),
            _set(3, "CHANNEL", template, [(name, unit, _FLOAT, 1) for name, unit in channels]),
            _set(4, "FRAME", {"CHANNELS": _NAME, "INDEX-TYPE": _IDENT}, [("MAIN", names, "BOREHOLE-DEPTH")]),
            *(
                _segment(_object_name("MAIN") + bytes([number]) + struct.pack(f">{len(row)}f", *row), 0, explicit=False)
                for number, row in enumerate(rows, 1)
            ),
        ]
    )


def dlis(*logical_files):
    return b"   1V1.00RECORD 8192".ljust(80) + b"".join(logical_files)


def lis_float(value):
    """Representation code 68, for a positive value."""
    fraction, exponent = math.frexp(value)
    return struct.pack(">I", (exponent + 128) << 23 | int(fraction * 2**23))


def _record(kind, body):
    return struct.pack(">HHBB", len(body) + 6, 0, kind, 0) + body


def lis_format(channels, implicit_depth=False):
    """Each channel is a mnemonic, a unit, a representation code, a size and its samples a row."""
    entries = b""
    if implicit_depth:
        entries = b"\x04\x01\x42\xff" + b"\x08\x04\x44" + lis_float(0.5) + b"\x09\x04\x41M   "
        entries += b"\x0d\x01\x42\x01" + b"\x0e\x04\x41M   " + b"\x0f\x01\x42\x44"
    blocks = (
        f"{name:4}{'':14}{unit:4}".encode() + struct.pack(">6xh3xBB5x", size, samples, code)
        for name, unit, code, size, samples in channels
    )
    return _record(64, entries + b"\x00\x00\x42" + b"".join(blocks))


def lis_data(*values):
    return _record(0, b"".join(map(lis_float, values)))


def lis(*records, well="15/9-F-1"):
    site = struct.pack("4B", 0, 65, len(well), 0) + b"WN      " + well.encode()
    return _record(128, b" " * 56) + _record(34, site) + b"".join(records) + _record(129, b" " * 56)
