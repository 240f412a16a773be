import csv
import tempfile
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from sds.acts import Act, ActType, Item
from sds.authoring import create_domain
from sds.errors import SdsError
from sds.generation import Generator
from sds.understanding.phrasal.vocabulary import read_vocabulary

HEADINGS = (
    "Type|Category|Position|Rank|Open|Help|Yes|Filler|Entity|Area|Food|Price (£)|Lat|Lon|Monday|Tuesday"
    "|Street|Address 2|Stars|Wifi|Other name|Town|Status|Directed by|Facilities|Number of beds|Адрес"
    "|{value}|?|Ask area"
)
CELLS = (
    '|yes|no|only|none|dontcare|hotel|Hotels|a, b|1|4.50|52.2001|9-5|closed|$$|{name}|"|\\|A+|oh|-|Ωμέγα'
    "|the|🙂|Yes - £5|one\ntwo|north|Straße|STRASSE|s|%import x"
)
NAMES = ["Crown", "crown", "Crown (north)", "The Swan", "Ωμέγα", "{x}", "No. 1", "", "none", "hotel", "A\\B"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(HEADINGS.split("|")), min_size=1, max_size=5, unique=True), st.data())
def test_any_table_gives_a_domain_that_speaks_or_is_refused_before_anything_is_written(headings, data):
    row = st.tuples(st.sampled_from(NAMES), *[st.sampled_from(CELLS.split("|"))] * len(headings))
    with tempfile.TemporaryDirectory() as scratch:
        table, folder = Path(scratch, "places.csv"), Path(scratch, "domain")
        with table.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(
                [["Name", *headings], *data.draw(st.lists(row, min_size=1, max_size=6))]
            )
        try:
            domain = create_domain(table, folder).domain
        except SdsError as error:
            assert not folder.exists(), error
            return
        assert read_vocabulary(domain).everyday
        generator = Generator(domain)
    for venue in domain.venues:
        facts = tuple(Item(key, value) for key, values in venue.facts.items() for value in values)
        assert all(sentence.spoken for sentence in generator.say(Act(ActType.INFORM, facts)))
