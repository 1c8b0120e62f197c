"""Army builders' files, with invented units."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"


def costs(**values):
    each = (f'<cost name="{n}" typeId="id-{n}" value="{value}"/>' for n, value in values.items())
    return f"<costs>{''.join(each)}</costs>"


def selection(name, *inside, kind="unit", **values):
    return (
        f'<selection name="{name}" type="{kind}" number="3">'
        '<rules><rule name="Steady"><description>Never flees.</description></rule></rules>'
        f"<selections>{''.join(inside)}</selections>{costs(**values)}</selection>"
    )


def force(*selections, inner="", **values):
    return (
        f'<force name="Wing"><selections>{"".join(selections)}</selections>'
        f"<forces>{inner}</forces>{costs(**values)}</force>"
    )


def roster(forces, **totals):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?><roster name="Héron host" xmlns="{NAMESPACE}">'
        f"{costs(**totals)}<forces>{forces}</forces></roster>"
    ).encode()


def army_file(**units):
    chosen = (selection(name, pts=points) for name, points in units.items())
    return roster(force(*chosen), pts=sum(units.values()))


def zipped(files, method=ZIP_DEFLATED):
    with ZipFile(buffer := BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()
