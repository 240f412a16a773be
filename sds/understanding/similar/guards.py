"""Rules out the matches that would lose what the caller said, however alike the words are."""

from sds.domain import Ontology
from sds.understanding import dictionary
from sds.understanding.names.evidence import Likelihood, likelihood_of_name
from sds.understanding.names.finder import NameFinder
from sds.understanding.phrasal.reviser import Context
from sds.understanding.phrasal.syntax.tagger import word_classes
from sds.understanding.phrasal.syntax.terms import Tag
from sds.understanding.setting import Setting
from sds.understanding.similar.kinship import SAME_THING
from sds.understanding.similar.likeness import Likeness
from sds.understanding.similar.mentions import Mentions, forms_of
from sds.understanding.similar.placing import is_announced, is_asked_for
from sds.understanding.similar.relations import concepts_of
from sds.understanding.similar.targets import Sort

_OBJECT = "noun.artifact"
_SAME_OBJECT = 0.65
"""Two objects this alike, such as bags and luggage, need no support from the dictionary."""
_THINGS = (_OBJECT, "noun.location", "noun.food")
_HAD = (*_THINGS, "noun.animal", "noun.person")
_LEAST_FOR_FEATURE = 0.55
"""A word this like a yes/no heading, as "band" is like live music, needs no support from the dictionary."""
_LEAST_IF_NO_WORD, _SHORTEST_IF_NO_WORD = 0.5, 4
"""The model finds any string of letters a little like something."""
_BEFORE_A_PLACE = frozenset({"in", "to", "at", "near"})


class Guards:
    def __init__(self, ontology: Ontology, names: NameFinder, mentions: Mentions) -> None:
        self._ontology, self._names, self._mentions = ontology, names, mentions

    def allow(self, likeness: Likeness, setting: Setting, context: Context) -> bool:
        """A description's own words beat a guess. "A joke" asks for no comment, nor whisky for any drink."""
        if likeness.target.sort in (Sort.VALUE, Sort.MENTION) and _is_modifier(setting):
            return False
        if _is_false_inflection(setting.words[-1], likeness):
            return False
        if likeness.target.sort == Sort.MENTION:
            return self._allow_mention(likeness, setting)
        if "kindred" not in likeness.features and self._mentions.is_described(setting.left_over):
            return False
        if self._is_in_names_of(likeness, setting):
            return False
        if likeness.target.sort == Sort.ATTRIBUTE:
            return _is_the_attribute(likeness, setting)
        if likeness.target.sort == Sort.FEATURE and _is_only_associated(likeness, setting):
            return False
        if _is_verb(setting) and "same root" not in likeness.features:
            return False
        return self._allow_value(likeness, setting, context)

    def _is_in_names_of(self, likeness: Likeness, setting: Setting) -> bool:
        """ "Archaeology" picks out the Museum of Archaeology, and is not just any museum."""
        is_associated = likeness.target.sort == Sort.VALUE and SAME_THING.isdisjoint(likeness.features)
        words = (*setting.left_over, *likeness.target.phrases[0].split())
        return is_associated and bool(setting.left_over) and self._mentions.literal(words) is not None

    def _allow_value(self, likeness: Likeness, setting: Setting, context: Context) -> bool:
        """A landmark needs a synonym, or a related word after "near".

        The Hilton is not just any hotel, nor a steak any restaurant, and "in Paris" asks for no French food.
        """
        attribute, is_name = likeness.target.item.attribute, _is_name(setting)
        if attribute in self._names.landmarks:
            is_announced_kin = "kindred" in likeness.features and is_announced(
                attribute, setting, context.question
            )
            return is_announced_kin or "synonym" in likeness.features
        if _is_only_from_there(likeness, setting) or _is_a_deed_for_a_quality(likeness, setting):
            return False
        if attribute == self._ontology.type_attribute:
            return not is_name and dictionary.category(setting.words[-1]) != "noun.food"
        if not is_name:
            return True
        is_faint = likeness.cosine < _LEAST_IF_NO_WORD or len(setting.words[0]) < _SHORTEST_IF_NO_WORD
        if is_faint and "not in the dictionary" in likeness.features:
            return False
        stands_as_place = setting.previous_word in _BEFORE_A_PLACE and attribute not in context.question.asked
        return not stands_as_place and likelihood_of_name(setting, context) < Likelihood.EXPECTED

    def _allow_mention(self, likeness: Likeness, setting: Setting) -> bool:
        """Descriptions have so many words that something is always rather like, so the dictionary must agree.

        Rain is not "water", inflections are judged literally, and of a name's words only a thing tells what
        the venue is.
        """
        (mentioned,), features = likeness.target.phrases, likeness.features
        said_part, own_part = (dictionary.category(word)[:3] for word in (setting.words[-1], mentioned))
        are_objects = dictionary.category(setting.words[-1]) == dictionary.category(mentioned) == _OBJECT
        is_supported = SAME_THING & features.keys() or (are_objects and likeness.cosine >= _SAME_OBJECT)
        if _is_name(setting) or not is_supported:
            return False
        is_same_root = not {"same root", "compound"}.isdisjoint(features)
        is_a_person = dictionary.category(setting.words[-1]) == "noun.person"  # A client is no guest.
        is_synonym = "synonym" in features and said_part != "ver" and not is_a_person
        is_kind_of_thing = said_part == own_part and dictionary.category(setting.words[-1]) in _THINGS
        if not (is_same_root or is_synonym or is_kind_of_thing):
            return False
        is_literal = any(self._mentions.literal((word,)) for word in setting.left_over)
        is_inflection = set(dictionary.base_forms(mentioned)) & set(dictionary.base_forms(setting.words[-1]))
        is_telling = dictionary.category(mentioned) in _THINGS or self._mentions.is_described((mentioned,))
        return is_telling and not is_literal and not is_inflection


def _is_the_attribute(likeness: Likeness, setting: Setting) -> bool:
    """Only another word for it is. A tax is no price, and is left to `gists.py`, which admits it."""
    features = likeness.features.keys()
    is_a_synonym = "synonym" in features and "synonym in another sense" not in features
    is_a_verb = setting.previous_word in ("it", "they") or not setting.before  # "Call me a cab"
    is_of_one_root = {"same root", "kindred"} <= features and is_asked_for(setting)
    is_misplaced = is_a_verb or setting.previous_word in ("a", "an")
    is_a_place = any(span.words[0] == "where" for span in setting.before[-1:])  # "Where is Urban Colour?"
    return (is_a_synonym or is_of_one_root) and not (is_misplaced or is_a_place)


def _is_only_associated(likeness: Likeness, setting: Setting) -> bool:
    """A puppy is a kind of pet, while hunting only goes with dogs, and fun with children."""
    is_the_same = not {"synonym", "kindred", "same root"}.isdisjoint(likeness.features)
    is_a_kind = "narrower" in likeness.features and dictionary.category(setting.words[-1]) in _HAD
    return not (is_the_same or is_a_kind or likeness.cosine >= _LEAST_FOR_FEATURE)


def _is_only_from_there(likeness: Likeness, setting: Setting) -> bool:
    """A dish may stand for its country's food. Vodka or ballet only comes from there."""
    said, is_the_same = " ".join(setting.words), not SAME_THING.isdisjoint(likeness.features)
    if is_the_same or not concepts_of(likeness.target.phrases[0]).is_of_a_place:
        return False
    is_a_drink = concepts_of(said).is_within(concepts_of("beverage"))
    return is_a_drink or (dictionary.is_ordinary(said) and dictionary.category(said) != "noun.food")


def _is_a_deed_for_a_quality(likeness: Likeness, setting: Setting) -> bool:
    """A word that is mostly a verb, as "broke" is, only goes with an adjective such as "expensive"."""
    is_a_verb = dictionary.category(" ".join(setting.words)).startswith("verb")
    is_a_quality = dictionary.category(likeness.target.phrases[0]) == "adj.all"
    return is_a_verb and is_a_quality and {"synonym", "same root"}.isdisjoint(likeness.features)


def _is_false_inflection(word: str, likeness: Likeness) -> bool:
    """The dictionary makes "parking" a form of "park", but they have parted in sense."""
    bases = set(dictionary.base_forms(word)) & set(likeness.target.phrases) if word.endswith("ing") else set()
    return not bases.issubset(forms_of(word))


def _is_modifier(setting: Setting) -> bool:
    """Whether the words only qualify a noun that the domain lacks, as in "a sea view"."""
    if not setting.after or _is_verb(setting):
        return False
    following = setting.after[0]
    is_lacking = not following.meaning or word_classes().get(following.words) == Tag.LIGHT
    return is_lacking and dictionary.category(following.words[0]).startswith("noun")


def _is_verb(setting: Setting) -> bool:
    is_placed = word_classes().get((setting.previous_word,)) in (Tag.I, Tag.TO, Tag.AUX)
    return is_placed and dictionary.category(" ".join(setting.words)).startswith("verb")


def _is_name(setting: Setting) -> bool:
    is_one_of_two = len(setting.words) > 1 and not dictionary.senses(" ".join(setting.words))
    is_called_so = is_one_of_two and setting.previous_word == "the"  # "The Premier Inn"
    return is_called_so or not all(map(dictionary.is_ordinary, setting.left_over))
