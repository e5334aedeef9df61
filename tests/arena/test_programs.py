"""Bots named as `cmd:PROGRAM`, and the limit on any user's bot."""

import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import psutil
import pytest

from mexican_train import InputError, Match, Rules, load, supervisor
from mexican_train.arena import SimulationError, lineup, simulate, view_from_json
from mexican_train.arena.commands import split_bots
from mexican_train.arena.entrants import entrant_for
from mexican_train.arena.view_json import view_to_json
from tests.arena.test_own_bots import bot_that, has_ended, wait_until
from tests.kernel.mixes import mix

ONE_ROUND = Rules(rounds=1)
PYTHON = f'cmd:"{sys.executable}" -S'
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs signals or #! lines")


def program_that(*lines, first=""):
    """Its lines run for each question, which is number `asked`."""
    start = f"import os, sys, time\n{textwrap.dedent(first)}\nfor asked, line in enumerate(sys.stdin):\n"
    return start + "".join(f"    {line}\n" for line in lines)


LEAVES_A_FAMILY = """
    import signal, subprocess
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    quiet = dict.fromkeys(["stdin", "stdout"], subprocess.DEVNULL)
    child = subprocess.Popen(["sleep", "600"], **quiet).pid
    orphan = subprocess.check_output("sleep 600 >/dev/null & echo $!", shell=True, start_new_session=True)
    with open("pids", "a") as pids:
        print(os.getpid(), child, *[int(orphan)] * (sys.platform == "linux"), file=pids)
"""


def family(folder):
    return [int(pid) for pid in (folder / "pids").read_text().split()]


class Last:
    def choose(self, view):
        return view.legal[-1]


def figures(report):
    return [bot[1:] for bot in report.bots], report.game


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_program_plays_as_the_same_class_does_and_sees_the_end_of_its_input(write, folder, jobs):
    answer = "print(len(json.loads(line)['legal']) - 1)"
    write("my bots, new/last.py", program_that(answer, first="import json") + "open('ended', 'w')")
    table = {"matches": 5, "rules": Rules.preset("classic", rounds=2), "seed": 1}
    report = simulate([f'{PYTHON} "my bots, new/last.py"', "random"], **table, jobs=jobs)
    assert figures(report) == figures(simulate([Last, "random"], **table))
    assert (folder / "ended").exists()


def test_a_program_is_sent_its_own_view_and_a_seed_for_each_match(write, folder):
    write(
        "log.py",
        program_that("print(line, end='', file=log, flush=True)", "print(0)", first="log = open('log', 'w')"),
    )
    simulate([f"{PYTHON} log.py", "greedy"], 2, rules=Rules(rounds=2, draw="one"), seed=2, records="kept")
    sent = [json.loads(line) for line in (folder / "log").read_text().splitlines()]
    views = [
        played.rewound(step).view(seat, match.sheet[:index])
        for seat, match in enumerate(map(load, sorted((folder / "kept").iterdir())))
        for index, played in enumerate(match.rounds)
        for step, action in enumerate(played.actions)
        if action.seat == seat
    ]
    assert [view_from_json(each) for each in sent] == views
    assert len({each["seed"] for each in sent}) == 2


def test_a_view_comes_back_whole_from_json_that_hidden_tiles_do_not_change():
    chance = random.Random(3)
    for seed in range(40):
        rules, players = mix(seed)
        played = Match.new(players, rules).deal(chance).round
        while (seat := played.turn) is not None:
            if chance.random() < 0.1:
                text = json.dumps(view_to_json(played.view(seat)))
                assert view_from_json(json.loads(text)) == played.view(seat)
                hidden = [*played.yard, *(tile for hand in played.hands for tile in hand)]
                assert {tile for tile in hidden if f'"{tile}"' in text} == {*played.hands[seat]}
            played = played.apply(chance.choice(played.legal))


def test_answers_are_read_as_programs_write_them_and_chatter_is_cut(write, run):
    answer = r"sys.stdout.buffer.write([b'\xef\xbb\xbf0\r\n', b' 0\t\n\r\n', b'\n00\n'][asked % 3])"
    write("untidy.py", program_that("asked or sys.stderr.write('~' * 5_000_000)", answer))
    status, output, errors = run(
        "--matches 1 --rule rounds=1 --seed 1 --json --bots", f"{PYTHON} untidy.py,greedy"
    )
    assert (status, json.loads(output)["matches"]) == (0, 1)
    assert supervisor.MAX_STDERR <= errors.count("~") <= 2 * supervisor.MAX_STDERR


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        *[
            (f"print('{text}')", f"answered '{text}', which is not an index")
            for text in ("true", "0.0", "-1", "99")
        ],
        ("while True: print(0, end='')", "answered '000"),
        ("print('0\\n' * 999)", "wrote '0' without being asked"),
        ("sys.exit(0)", "ended with status 0"),
        pytest.param("os.kill(os.getpid(), 9)", "died of the signal SIGKILL", marks=posix_only),
    ],
)
def test_a_program_that_gives_no_index_is_named_with_its_position(write, run, line, complaint):
    write("wrong.py", program_that(line))
    status, output, errors = run("--seed 3 --jobs 1 --bots", f"greedy,{PYTHON} wrong.py")
    assert (status, output) == (2, "")
    assert f"wrong.py in seat 1 {complaint}" in errors
    assert "Traceback" not in errors
    assert load(errors.splitlines()[-1].removeprefix("The match up to that moment is in ")).turn == 1


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_program_that_hangs_is_stopped_with_all_that_it_started(write, folder, jobs):
    write("stuck.py", program_that("asked and time.sleep(600)", "print(0)", first=LEAVES_A_FAMILY))
    with pytest.raises(SimulationError, match=r"stuck.py in seat 0 took more than 0.2 s") as raised:
        simulate([f"{PYTHON} stuck.py", "greedy"], seed=1, seconds=0.2, jobs=jobs)
    assert load(raised.value.details["record"]).turn == 0
    assert not any(map(psutil.pid_exists, family(folder)))


def test_a_program_that_never_reads_is_stopped_though_no_limit_was_asked_for(write, monkeypatch):
    monkeypatch.setattr(lineup, "DEFAULT_SECONDS", 0.1)
    monkeypatch.setattr(lineup, "STARTING_SECONDS", 0.1)
    write("deaf.py", "import time; time.sleep(600)")
    with pytest.raises(SimulationError, match=r"gave no first answer in 0.2 s"):
        simulate([f"{PYTHON} deaf.py", "greedy"], seed=1)


def test_starting_up_does_not_count_as_thinking(write):
    write("slow.py", program_that("print(0 if not asked else 'second')", first="time.sleep(0.3)"))
    write("heavy.py", bot_that("pass") + "    def __init__(self): time.sleep(0.3); 1 / 0\ntime.sleep(0.3)\n")
    with pytest.raises(SimulationError) as raised:
        simulate([f"{PYTHON} slow.py", "greedy"], seed=1, seconds=0.1)
    assert 0 in {action.seat for action in load(raised.value.details["record"]).round.actions}
    with pytest.raises(SimulationError, match="could not be built: ZeroDivisionError"):
        simulate(["heavy:Bot", "greedy"], seconds=0.1)


@posix_only
@pytest.mark.parametrize(("ending", "jobs"), [("SIGINT", 2), ("SIGTERM", 1), ("SIGKILL", 1)])
def test_nothing_outlives_a_run_that_is_stopped(write, folder, ending, jobs):
    write("stuck.py", program_that("open('asked', 'w')", "time.sleep(600)", first=LEAVES_A_FAMILY))
    line = [sys.executable, *f"-m mexican_train simulate --seconds 600 --jobs {jobs} --bots".split()]
    # A shell's background job ignores Ctrl-C, and the command would inherit that.
    options = {
        "stderr": subprocess.DEVNULL,
        "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    }
    with subprocess.Popen([*line, f"{PYTHON} stuck.py,greedy"], **options) as process:
        try:
            wait_until((folder / "asked").exists)
            started = [psutil.Process(pid) for pid in family(folder)]
            process.send_signal(getattr(signal, ending))
            status = process.wait(120)
        finally:
            process.kill()
    if ending == "SIGKILL":
        wait_until(lambda: all(map(has_ended, started)))
    else:
        assert (status, all(map(has_ended, started))) == (130, True)


def test_a_limit_does_not_change_what_classes_that_share_random_do(capfd):
    class Noisy:
        def choose(self, view):
            print("thinking")
            return random.choice(view.legal)

    table = {"bots": [Noisy, "greedy", Noisy], "matches": 4, "rules": Rules(rounds=2), "seed": 5}
    limited = simulate(**table, seconds=600)
    output, errors = capfd.readouterr()
    assert (output, "thinking" in errors) == ("", True)
    assert limited == simulate(**table)


@pytest.mark.parametrize(
    ("line", "seconds", "complaint"),
    [
        ("sum(range(10**18))", 0.2, "took more than 0.2 s"),
        pytest.param("os.kill(os.getpid(), 9)", 600, "died of the signal SIGKILL", marks=posix_only),
        ("1 / 0", 600, r"raised ZeroDivisionError.*wrong.py, line 4"),
    ],
)
def test_a_class_under_a_limit_is_stopped_and_named(write, line, seconds, complaint):
    write("wrong.py", bot_that(line))
    before = set(psutil.Process().children(recursive=True))
    with pytest.raises(SimulationError, match=f"wrong:Bot in seat 1 {complaint}") as raised:
        simulate(["greedy", "wrong:Bot"], seed=1, seconds=seconds)
    assert load(raised.value.details["record"]).turn == 1
    assert set(psutil.Process().children(recursive=True)) <= before


def test_a_module_that_hangs_as_it_is_imported_is_named(write, monkeypatch):
    monkeypatch.setattr(lineup, "LOADING_SECONDS", 0.1)
    write("endless.py", "while True: pass")
    with pytest.raises(InputError, match=r"cannot load the bot 'endless:Bot': it was not ready after 0.2 s"):
        simulate(["endless:Bot", "greedy"], seconds=0.1)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("cmd:node bot.js --deep, greedy", ["cmd:node bot.js --deep", "greedy"]),
        ("""cmd:a "b, c" 'd;"e';easy""", ["""cmd:a "b, c" 'd;"e'""", "easy"]),
        ('"cmd:a --weights=1,2",easy', ["cmd:a --weights=1,2", "easy"]),
        ("cmd:a O'Neil.js,cmd:a O'Hara.js", ["cmd:a O'Neil.js", "cmd:a O'Hara.js"]),
        ("easy hard CMD:node bot.js", ["easy", "hard", "CMD:node bot.js"]),
    ],
)
def test_a_list_of_bots_is_parted_outside_quotes(text, names):
    assert split_bots(text) == names


@posix_only
@pytest.mark.parametrize(
    ("name", "command"),
    [
        (" CMD: my dir/bot -x ", ("my dir/bot", "-x")),
        (r"cmd:my\ dir/bot C:\new\bot.py ''", ("my dir/bot", r"C:\new\bot.py", "")),
        (r"""cmd:"my dir/bot" --say="a \"b\"" 'it'"'"'s' """, ("my dir/bot", '--say=a "b"', "it's")),
        ("cmd:~/bot '~'", (str(Path("HOME/bot")), "~")),
    ],
)
def test_a_command_is_read_as_people_type_it(write, folder, monkeypatch, name, command):
    monkeypatch.setenv("HOME", "HOME")
    for path in ("my dir/bot", "HOME/bot"):
        write(path, "")
        (folder / path).chmod(0o700)
    assert entrant_for(name).command == command


@posix_only
@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("cmd:", "write the program after cmd:"),
        ("cmd:absent-program", "there is no program 'absent-program'"),
        ("cmd:plain.sh", "is not executable"),
        ("cmd:windows.sh", "could not be started: the file is not executable, or its #! line"),
        ('cmd:"plain.sh', "quotation mark is not closed"),
        ("easy --seconds 0", "seconds above 0, not 0.0"),
        ("easy --seconds nan", "seconds above 0, not nan"),
    ],
)
def test_bad_input_is_named(write, run, folder, options, complaint):
    write("plain.sh", "#!/bin/sh\n")
    (folder / "windows.sh").write_bytes(b"#!/bin/sh\r\n")
    (folder / "windows.sh").chmod(0o700)
    status, output, errors = run(f"--jobs 1 --bots greedy,{options}")
    assert (status, output) == (2, "")
    assert complaint in errors


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_docs_program_plays_and_they_list_every_field(write):
    page = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
    page = page.split("\n## Programs as bots\n")[1].split("\n## ")[0]
    write("heavy.js", page.split("```js\n")[1].split("```")[0])
    heavy, _ = simulate(["cmd:node heavy.js", "random"], 20, rules=ONE_ROUND, seed=1).bots
    assert heavy.points_ratio.value < 1

    sent = view_to_json(Match.new(4).deal(random.Random(1)).view(0))
    fields = {"seed", *(f"round.{name}" for name in sent.pop("round")), *sent}
    first_cells = " ".join(re.findall(r"(?m)^\| (`.*?) \|", page))
    assert {*re.findall("`(.*?)`", first_cells)} == fields
