import re
from pathlib import Path

from tests.own_servers import family


def peaks(process):
    """The most resident memory that a process and each of its children has held, on Linux."""
    found = []
    for pid in family(process.pid):
        status = Path(f"/proc/{pid}/status")
        if status.exists() and (peak := re.search(r"VmHWM:\s*(\d+)", status.read_text())):
            found.append(f"{int(peak[1]) * 1024 / 1e6:.0f}")
    return f"{', '.join(found)} MB" if found else "not measured"
