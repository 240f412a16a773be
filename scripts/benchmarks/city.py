"""Generates a city, and times how long it takes to import. `turns.py` times its calls.

    python scripts/benchmarks/city.py /tmp/city                    20,000 venues, from an .osm.pbf
    python scripts/benchmarks/city.py /tmp/city --format csv --venues 10000

The domain is left in DIR/domain. Every venue has a description, and one in twenty is a branch of a chain.
"""

# ruff: noqa: SIM905

import argparse
import csv
import json
import random
import resource
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

Tags = dict[str, str]

KINDS = {
    "amenity": ["restaurant"] * 9 + ["cafe"] * 5 + "bar pub fast_food bank pharmacy cinema library".split(),
    "tourism": "hotel hotel hostel museum gallery".split(),
    "shop": "clothes books bakery supermarket hairdresser gift shoes florist".split(),
}
FOODS = "italian chinese indian thai french greek turkish mexican japanese pizza burger sushi seafood".split()
ADJECTIVES = "Golden Silver Red Blue Green Old Royal Little Happy Wild Quiet Lucky Black White Grand".split()
NOUNS = "Lion Crown Anchor Garden Dragon Swan Lantern Bridge Oak Harbour Star Fox Mill Bell Rose".split()
SYLLABLES = "al bar ben cor dal fen gor hal kin lor mar nor pel ros sal tor val win ka lo mi ra to".split()
EXTRAS = (
    "a roof terrace|a log fire|live jazz|a quiet garden|river views|board games|a sauna|a piano|local art"
    "|a play corner|home-made cakes|a dance floor|pool tables|a reading room|a heated pool|quiz nights"
).split("|")


def venues(count: int, rng: random.Random) -> Iterator[Tags]:
    def word() -> str:
        return "".join(rng.choices(SYLLABLES, k=rng.choice([2, 3, 3]))).title()

    streets = [f"{word()} {rng.choice(['Road', 'Street', 'Lane'])}" for _ in range(count // 25 + 1)]
    chains = [f"{word()} Express" for _ in range(count // 400 + 1)]
    for number in range(count):
        key = rng.choices(list(KINDS), [6, 1, 3])[0]
        name = rng.choice([f"{word()} {rng.choice(NOUNS)}", f"The {rng.choice(ADJECTIVES)} {word()}"])
        opens, closes = rng.randrange(7, 13), rng.randrange(16, 24)
        tags = {
            key: rng.choice(KINDS[key]),
            "name": rng.choice(chains) if number % 20 == 19 else name,
            "addr:street": rng.choice(streets),
            "addr:housenumber": str(rng.randrange(1, 200)),
            "phone": f"+44 1632 {number:06}",
            "opening_hours": f"Mo-Fr {opens:02}:{rng.choice(['00', '30'])}-{closes}:00; "
            + rng.choice(["Sa 10:00-16:00", f"Sa-Su {opens + 1:02}:00-{closes - 1}:30", "Sa-Su off"]),
            "wheelchair": rng.choice(["yes", "no", "limited"]),
            "internet_access": rng.choice(["wlan", "no"]),
            "description": "Known for {} and {}.".format(*rng.sample(EXTRAS, 2)),
            "lat": f"{rng.uniform(52.1, 52.3):.6f}",
            "lon": f"{rng.uniform(0.0, 0.3):.6f}",
        }
        yield tags | ({"cuisine": rng.choice(FOODS)} if tags[key] in ("restaurant", "fast_food") else {})


def write(path: Path, city: Sequence[Tags]) -> None:
    path.unlink(missing_ok=True)
    headings = list(dict.fromkeys(key for tags in city for key in tags))
    if path.suffix == ".csv":
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, headings)
            writer.writeheader()
            writer.writerows(city)
    elif path.suffix == ".geojson":
        features = [
            {"properties": tags, "geometry": {"type": "Point", "coordinates": location(tags)}}
            for tags in city
        ]
        path.write_text(json.dumps({"type": "FeatureCollection", "features": features}), "utf-8")
    else:
        import osmium

        with osmium.SimpleWriter(str(path)) as nodes:
            for number, tags in enumerate(city, 1):
                nodes.add_node(osmium.osm.mutable.Node(id=number, location=location(tags), tags=tags))


def location(tags: Tags) -> tuple[float, float]:
    return float(tags["lon"]), float(tags["lat"])


def time_import(source: Path, domain: Path) -> None:
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "sds", "new-domain", source, domain], check=True, capture_output=True
    )
    wall, used = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = used.ru_utime + used.ru_stime
    print(f"import: {cpu:.1f} s of CPU, {wall:.1f} s in all, {used.ru_maxrss / 1024:.0f} MB")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("folder", type=Path, metavar="DIR")
    options.add_argument("--venues", type=int, default=20_000)
    options.add_argument("--format", choices=["osm.pbf", "osm", "geojson", "csv"], default="osm.pbf")
    chosen = options.parse_args()
    city = list(venues(chosen.venues, random.Random(0)))
    chosen.folder.mkdir(parents=True, exist_ok=True)
    source = chosen.folder / f"city.{chosen.format}"
    write(source, city)
    time_import(source, chosen.folder / "domain")


if __name__ == "__main__":
    main()
