"""Everything that looks at the words which the grammar leaves over, in the order in which it looks."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from sds.acts import NAME
from sds.domain import Ontology, Venues
from sds.understanding.names.finder import NameFinder
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.lexer import Lexer, Span
from sds.understanding.phrasal.reviser import Context
from sds.understanding.phrasal.tokens import Meaning
from sds.understanding.phrasal.vocabulary import Vocabulary
from sds.understanding.question import Question
from sds.understanding.roles import Roles
from sds.understanding.similar.errands import Errands
from sds.understanding.similar.gists import Gists
from sds.understanding.similar.mentions import Mentions
from sds.understanding.similar.paraphrases import Paraphrases
from sds.understanding.similar.short_forms import ShortForms
from sds.understanding.slips import TypingSlips
from sds.understanding.sounds import SoundAlikes
from sds.understanding.streets import Streets
from sds.understanding.titles import Titles


class Revisers(NamedTuple):
    """The surest come first. Each builds its index when first needed, unless `prepare` has done so."""

    slips: TypingSlips
    titles: Titles
    streets: Streets
    names: NameFinder
    short_forms: ShortForms
    roles: Roles
    errands: Errands
    mentions: Mentions
    sound_alikes: SoundAlikes
    paraphrases: Paraphrases

    @classmethod
    def of(cls, vocabulary: Vocabulary, table: Mapping[Words, Meaning], venues: Venues) -> Self:
        lexer, ontology = Lexer(table), vocabulary.ontology
        names, mentions = NameFinder(vocabulary, lexer), Mentions(venues)
        return cls(
            TypingSlips(table, lexer, names, venues),
            Titles(ontology, lexer),
            Streets(venues, lexer, names),
            names,
            ShortForms(ontology),
            Roles(),
            Errands(table, names, mentions),
            mentions,
            SoundAlikes(table, ontology, names.spoken_forms),
            Paraphrases(vocabulary, table, venues, names, mentions),
        )

    def gists(self, ontology: Ontology) -> Gists:
        """What guesses at the clauses that all have left. It shares their model and indices."""
        return Gists(ontology, self.names, self.paraphrases.prepare)

    def prepare(self) -> None:
        """Builds every index, by showing each reviser a word that it has to look up."""
        stranger = [Span(("xyzzy",), ())]
        for reviser in self:
            reviser.revise(stranger, Context("xyzzy", Question(asked=(NAME,)), typed=False))
        self.paraphrases.prepare()
