"""Load `sds serve` on loopback, and print one JSON line.

python scripts/benchmarks/serve_load.py voice --calls 8 --asr whisper
python scripts/benchmarks/serve_load.py text
python scripts/benchmarks/serve_load.py memory --calls 2000
python scripts/benchmarks/serve_load.py page --domain DIR --asr vosk
"""

import argparse
import asyncio
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count
from random import Random
from typing import Any

import numpy as np
import psutil
from websockets.asyncio.client import connect

from sds.audio import RATE, Samples, silence, to_pcm
from sds.audio.noise import load_noise
from sds.audio.voice import SystemVoice

FRAME = RATE // 50
WISHES = (
    "I am looking for a cheap Chinese restaurant",
    "Is there a bar near the river that plays jazz",
    "I need a hotel in the east of town",
    "I would like an Italian restaurant in the centre please",
)
FOLLOW_UPS = ("What is the address", "Is there anything else", "What is the phone number", "How much is it")


def script(rng: Random) -> list[str]:
    return [rng.choice(WISHES), *rng.sample(FOLLOW_UPS, 3)]


async def voice_caller(port: int, number: int, seconds: float, speech: dict[str, Samples]) -> list[float]:
    """Talks in real time, as the page does. A wait runs from the last word to the first sound back."""
    rng, room = Random(number), load_noise("white", number)
    await asyncio.sleep(rng.uniform(0, 8))
    waits: list[float] = []
    lines = (line for _ in count() for line in script(rng))
    queued, stopped = silence(0), None
    async with connect(f"ws://127.0.0.1:{port}/api/voice", proxy=None) as socket:

        async def listen() -> None:
            nonlocal queued, stopped
            async for data in socket:
                if isinstance(data, bytes):
                    if stopped and not len(queued):
                        waits.append(time.monotonic() - stopped)
                        stopped = None
                elif json.loads(data).get("outcome") == "played":
                    queued = np.concatenate([silence(RATE // 2), speech[next(lines)]])

        listening, began = asyncio.create_task(listen()), time.monotonic()
        for frame in range(round(seconds * 50)):
            await asyncio.sleep(began + (frame + 1) / 50 - time.monotonic())
            audio = 0.001 * room.at(frame * FRAME, FRAME)
            audio[: min(FRAME, len(queued))] += queued[:FRAME]
            if 0 < len(queued) <= FRAME:
                stopped = began + (frame + 1) / 50
            queued = queued[FRAME:]
            await socket.send(to_pcm(audio))
        listening.cancel()
    overdue = time.monotonic() - stopped if stopped else 0
    return [*waits, overdue] if overdue > 1.5 else waits


async def voice_calls(port: int, calls: int, seconds: float) -> dict[str, Any]:
    voice = SystemVoice("en-us", 160)
    speech = {text: voice.speak(text) for text in (*WISHES, *FOLLOW_UPS)}
    callers = [voice_caller(port, number, seconds, speech) for number in range(calls)]
    waits = np.concatenate(await asyncio.gather(*callers))
    median, slow, slowest = np.percentile(waits, [50, 95, 100]).round(2)
    return {"calls": calls, "turns": len(waits), "median_s": median, "p95_s": slow, "max_s": slowest}


def post(connection: HTTPConnection, path: str, **message: object) -> Any:
    connection.request("POST", f"/api/{path}", json.dumps(message).encode())
    response = connection.getresponse()
    answer = json.load(response)
    assert response.status < 300, answer
    return answer


def typed_call(connection: HTTPConnection, rng: Random) -> int:
    """Each turn has its own N-best list, so that no cache can answer it."""
    call, lines = post(connection, "calls")["call"], script(rng)
    for line in lines:
        rival = " ".join(rng.sample(line.split(), 3))
        post(connection, f"calls/{call}/turns", words=[[line, rng.uniform(0.6, 0.8)], [rival, 0.1]])
    connection.request("DELETE", f"/api/calls/{call}")
    connection.getresponse().read()
    return len(lines)


def text(port: int, clients: int, seconds: float) -> dict[str, Any]:
    def client(number: int) -> int:
        connection, rng, turns = HTTPConnection("127.0.0.1", port), Random(number), 0
        while time.monotonic() < began + seconds:
            turns += typed_call(connection, rng)
        return turns

    began = time.monotonic()
    with ThreadPoolExecutor(clients) as pool:
        turns = sum(pool.map(client, range(clients)))
    return {"clients": clients, "turns_per_second": round(turns / (time.monotonic() - began))}


def page_turns(port: int, calls: int) -> dict[str, Any]:
    """Typed turns as the page sends them, each with its explanation and map. The first call warms caches."""
    connection, seconds, sizes = HTTPConnection("127.0.0.1", port), [], []
    for _ in range(calls + 1):
        greeting = post(connection, "calls", explain=True)
        place = greeting["venues"][0]["name"]
        lines = ("a restaurant", "anything else?", f"a cafe near {place}", "list them", "what's the address?")
        for line in lines:
            began = time.monotonic()
            turn = post(connection, f"calls/{greeting['call']}/turns", text=line)
            seconds.append(time.monotonic() - began)
            sizes.append(len(json.dumps(turn, separators=(",", ":"))))
    median, slowest = np.percentile(seconds[len(lines) :], [50, 100]) * 1000
    return {"median_ms": round(median), "max_ms": round(slowest), "max_kilobytes": round(max(sizes) / 1000)}


async def memory(port: int, calls: int, server: psutil.Process) -> dict[str, Any]:
    """Every other call is typed. The rest talk over the greeting on a WebSocket, and vanish."""
    connection, rng, sizes = HTTPConnection("127.0.0.1", port), Random(0), {}
    steps = (silence(RATE // 2), '"turn"'), (SystemVoice("en-us").speak(WISHES[0])[:RATE], '"speech_started"')
    for number in range(2, calls + 1, 2):
        typed_call(connection, rng)
        async with connect(f"ws://127.0.0.1:{port}/api/voice", proxy=None) as socket:
            for audio, awaited in steps:
                await socket.send(to_pcm(audio))
                while f'"type":{awaited}' not in str(await socket.recv()):
                    pass
            socket.transport.abort()
        if number % 500 == 0:
            sizes[number] = server.memory_info().rss // 2**20
    return {"megabytes_after_calls": sizes}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=["voice", "text", "page", "memory"])
    parser.add_argument("--calls", type=int, default=8)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--asr", default="both")
    parser.add_argument("--domain")
    options = parser.parse_args()
    command = [sys.executable, "-m", "sds", "serve", "--port", "0", "--asr", options.asr]
    command += ["--domain", options.domain] if options.domain else []
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(server.stdout.readline().strip("/\n").rpartition(":")[2])
            server.cpu_percent()
            if options.measure == "voice":
                result = asyncio.run(voice_calls(port, options.calls, options.seconds))
            elif options.measure == "text":
                result = text(port, options.calls, options.seconds)
            elif options.measure == "page":
                result = page_turns(port, options.calls)
            else:
                result = asyncio.run(asyncio.wait_for(memory(port, options.calls, server), 600))
            used = {"cpu_percent": server.cpu_percent(), "megabytes": server.memory_info().rss // 2**20}
            print(json.dumps(result | used))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
