"""Installs the peers beside the project's own environment, and times them."""

import json
import random
import re
import shutil
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

HERE = Path(__file__).parent
HOME = HERE.parent.parent / ".venv-peers"


def program(name):
    if not (HOME / "bin" / "litecli").exists():
        subprocess.run([sys.executable, "-m", "venv", HOME], check=True)
        subprocess.run([HOME / "bin" / "pip", "install", "-q", "beancount==3.2.3", "litecli==1.17.1"], check=True)
    return HOME / "bin" / name


def boardgame_io():
    program("litecli")
    for name in ("bgio.js", "package.json"):
        shutil.copy(HERE / name, HOME)
    if not (HOME / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent"], cwd=HOME, check=True)
    return json.loads(subprocess.check_output(["node", "bgio.js"], cwd=HOME).splitlines()[-1])


def otree():
    """In an environment of its own, since it pins old libraries."""
    python = HOME / "otree" / "bin" / "python"
    if not python.with_name("otree").exists():
        subprocess.run([sys.executable, "-m", "venv", HOME / "otree"], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "otree==6.0.15"], check=True)
    printed = subprocess.check_output([python, HERE / "otree_rush.py"], text=True)
    one, forty = map(float, re.findall(r"confirmed: ([\d.]+) ms", printed))
    return {"one": one, "forty": forty}


def ledger_checks(folder, transactions):
    """The commands that check a ledger of this many two-legged transactions."""
    rng = random.Random(1)
    bean, journal = [f"2020-01-01 open Assets:P{account} USD\n" for account in range(6)], []
    for number in range(transactions):
        payer, payee = rng.sample(range(6), 2)
        day, amount = date(2020, 1, 2) + timedelta(number // 100), rng.randint(1, 500)
        legs = f"  Assets:P{payer}  -{amount} USD\n  Assets:P{payee}  {amount} USD\n\n"
        bean.append(f'{day} * "move {number}"\n{legs}')
        journal.append(f"{day} move {number}\n{legs}")
    (folder / "l.beancount").write_text("".join(bean))
    (folder / "l.journal").write_text("".join(journal))
    return {
        "bean-check": [program("bean-check"), "--no-cache", folder / "l.beancount"],
        "hledger": ["hledger", "-f", folder / "l.journal", "bal"],
    }
