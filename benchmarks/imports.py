"""Time and memory of reading an army, up to the limits: `python benchmarks/imports.py`.

Each file is read by `tableside check` in a process of its own, so the figures include start-up.
The time is CPU time.
"""

import json
import os
import sys
import tempfile
import zipfile
from pathlib import Path

MODELS = (20, 200, 2_000)
BYTES_A_MODEL = 24_500
STATS = {"WS": "3", "BS": "3", "S": "3", "T": "3", "W": "1", "I": "3", "A": "1", "Ld": "7"}
LORE = "A few words about this piece of gear. " * 4
GEAR = 80


def write_xml(file, models):
    line = "".join(f'<characteristic name="{k}">{v}</characteristic>' for k, v in STATS.items())
    card = "<profiles><profile name='{}'><characteristics>{}</characteristics></profile></profiles>"
    lore = card.format("Gear", f"<characteristic name='Text'>{LORE[:110]}</characteristic>")
    gear = "".join(
        f'<selection name="Gear {n}" type="upgrade">{lore}</selection>' for n in range(GEAR)
    )
    file.write("<roster><forces><force><selections>")
    for n in range(models):
        file.write(f'<selection name="Guard {n}" type="model">{card.format("Guard", line)}')
        file.write(f"<selections>{gear}</selections></selection>")
    file.write("</selections></force></forces></roster>")


def write_json(file, models):
    line = [{"name": k, "$text": v} for k, v in STATS.items()]
    lore = [{"name": "Gear", "characteristics": [{"name": "Text", "$text": LORE}]}]
    gear = [{"name": f"Gear {n}", "type": "upgrade", "profiles": lore} for n in range(GEAR)]
    guard = {"type": "model", "profiles": [{"name": "Guard", "characteristics": line}]}
    units = [guard | {"name": f"Guard {n}", "selections": gear} for n in range(models)]
    json.dump({"roster": {"forces": [{"selections": units}]}}, file)


def write_csv(file, models):
    file.write(f"name,unit,{','.join(STATS)},weapons,remarks\n")
    for n in range(models):
        file.write(f"Guard,Unit {n},{','.join(STATS.values())},rifle,{'x' * BYTES_A_MODEL}\n")


def measure(label, path):
    command = [sys.executable, "-m", "tableside", "--saves", str(path.parent), "check", str(path)]
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    _, status, used = os.wait4(
        os.posix_spawn(command[0], command, os.environ, file_actions=quiet), 0
    )
    print(
        f"{label:22} {path.stat().st_size / 1e6:5.1f} MB  {used.ru_utime + used.ru_stime:5.2f} s"
        f"  {used.ru_maxrss // 1024:4} MB of memory  exit {os.waitstatus_to_exitcode(status)}"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "army"
        for kind, write in {"XML": write_xml, "JSON": write_json, "CSV": write_csv}.items():
            for models in (*MODELS, MODELS[-1] + 1):
                with path.open("w") as file:
                    write(file, models)
                measure(f"{kind}, {models} models", path)
        with (
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as bomb,
            bomb.open("a.ros", "w") as it,
        ):
            for _ in range(500):
                it.write(b" " * 10**6)
        measure("zip bomb of 500 MB", path)


if __name__ == "__main__":
    main()
