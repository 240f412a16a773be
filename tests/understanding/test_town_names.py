import pytest

from sds.understanding import Parser


@pytest.mark.parametrize("frame", ["i'm looking for {}", "can you help me find {}", "where is {}", "{}"])
def test_every_venue_of_the_town_is_found_by_its_spoken_name(domain, frame):
    parser = Parser(domain)
    names = [venue.name for venue in domain.venues]
    assert [parser.parse([(frame.format(name.lower()), 1.0)])[0][0].venue for name in names] == names
