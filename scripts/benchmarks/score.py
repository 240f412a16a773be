"""Scores the `sds` command on what people say, and prints one JSON object.

    score.py text      UTTERANCES.tsv                            the parser, on transcripts
    score.py speech    CALLS [--snr DB --noise FILE] [-- ARGS]   recogniser and parser, on recordings
    score.py turns     CALLS [--snr DB --noise FILE] [-- ARGS]   the detection of a turn's end
    score.py dialogues CASES.tsv                                 the last replies of typed dialogues
    score.py voiced    CASES.tsv [--voice NAME] [-- ARGS]        the same, said by a synthesised voice
    score.py tables    TABLES                                    new domains, on typed turns
    score.py orders    ORDERS --snr DB --noise FILE [-- ARGS]    a new domain, on recordings
    score.py dstc2     CALLS TRACK.json                          belief tracking, by the official measure

ARGS go to `sds` as they are. docs/results/data.md says how to lay out each data set.
"""

import argparse
import json
import os
import sys
from pathlib import Path

from scoring import dstc2, spoken, typed, voiced
from scoring.running import Options

MEASURES = {
    "text": typed.text,
    "speech": spoken.speech,
    "turns": spoken.turns,
    "dialogues": typed.dialogues,
    "voiced": voiced.voiced,
    "tables": typed.tables,
    "orders": spoken.orders,
    "dstc2": dstc2.tracking,
}


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("data", type=Path)
    parser.add_argument("track", type=Path, nargs="?")
    parser.add_argument("--snr", type=float, default=35.3)
    parser.add_argument("--noise", type=Path, help="16 kHz mono; white noise if left out")
    parser.add_argument("--voice", default="piper", help="a voice of Piper or espeak-ng")
    parser.add_argument("--every", type=int, default=1, help="score only every Nth order, turn or case")
    parser.add_argument("--errors", type=Path, default=Path(os.devnull), help="list the mistakes here")
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    chosen = parser.parse_args(arguments[:cut])
    if not chosen.data.exists():
        parser.error(f"{chosen.data} does not exist")
    with chosen.errors.open("w", encoding="utf-8") as errors:
        options = Options(
            chosen.data,
            chosen.track,
            chosen.snr,
            chosen.noise,
            chosen.voice,
            chosen.every,
            errors,
            arguments[cut + 1 :],
        )
        print(json.dumps(MEASURES[chosen.measure](options)))


if __name__ == "__main__":
    main(sys.argv[1:])
