import pytest

from sds.generation.spoken import speakable

SAID = {
    "01223 360966": "zero one two two three, three six zero nine six six",
    "+43 (0)662 8235720": "plus four three, six six two, eight two three, five seven two zero",
    "150000": "150000",
    "£12.50": "12 pounds 50",
    "2.5 pounds": "2 pounds 50",
    "$1.00": "1 dollar",
    "£0.80": "80 pence",
    "€1,200": "1,200 euros",
    "£8-£15": "8 to 15 pounds",
    "$2 million": "2 million dollars",
    "£5/hour": "5 pounds per hour",
    "$$": "moderate",
    "4.5 km": "4.5 kilometres",
    "1914-1918": "1914 to 1918",
    "12 St John's St": "12 Saint John's Street",
    "4 Elm Dr.": "4 Elm Drive",
    "Dr. Pickle": "Doctor Pickle",
    "Mill St Cafe": "Mill Street Cafe",
    "221B Oak Ave, Apt 3": "221 B Oak Avenue, Apartment 3",
    "1920 N Main St.": "nineteen twenty North Main Street",
    "1100 E Street": "eleven hundred E Street",
    "10-12 Mill Rd": "10 to 12 Mill Road",
    "Henry VIII": "Henry the Eighth",
    "Rocky II": "Rocky 2",
    "Malcolm X": "Malcolm X",
    "The Sun Inn": "The Sun Inn",
    "08:00-17:00": "8 a.m. to 5 p.m.",
    "Mon-Fri 9am-5:30pm": "Monday to Friday 9 a.m. to 5:30 p.m.",
    "Mo-Sa 11:00-23:00; Su off": "Monday to Saturday 11 a.m. to 11 p.m.; Sunday closed",
    "24/7": "24 hours a day, every day",
    "from noon to 1:30 a.m.": "from noon to 1:30 a.m.",
    "2027-03-01": "the first of March twenty twenty-seven",
    "https://www.example.com/green-door/?lang=en": "example dot com slash green dash door",
    "http://example.fi/": "example dot F I",
    "blue_lamp@example.org": "blue underscore lamp at example dot org",
}


@pytest.mark.parametrize(("value", "spoken"), SAID.items())
def test_a_value_is_said_as_a_person_would_say_it(value, spoken):
    assert speakable(value) == spoken


@pytest.mark.parametrize(
    ("code", "spoken"), [("CB2 1UF", "C B two, one U F"), ("02139", "zero two one three nine")]
)
def test_a_code_is_spelled(code, spoken):
    assert speakable(code, spell=True) == spoken
