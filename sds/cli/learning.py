"""The part of `sds calibrate` that needs no audio: it fits the learned decoder, and then the tracker."""

from collections.abc import Sequence
from typing import Any

from rich.console import Console

from sds.acts import Act
from sds.cli.labelled_turns import FEWEST_TURNS, Label
from sds.cli.progress import progress_bar
from sds.dialogue.his.adjustments import ADJUSTMENTS_FILE, write_adjustments
from sds.dialogue.his.bigram import load_bigram
from sds.dialogue.his.fitting import ParsedTurn, doubts, fit_adjustments
from sds.dialogue.his.parameters import ROBUST
from sds.dialogue.his.tracker import Tracker
from sds.domain import Domain
from sds.nbest import NBest
from sds.understanding import Parser
from sds.understanding.learned.fitting import LabelledTurn, fit_decoder
from sds.understanding.learned.rehearing import HeardTurn, fit_rehearing
from sds.understanding.learned.validation import fresh_evidence, held_out
from sds.understanding.learned.weights import DecoderFile, write_decoder


def learn_from_words(labels: Sequence[Label], parser: Parser, domain: Domain) -> dict[str, Any]:
    """The reports on the decoder and the tracker. Each is None if there was too little to fit it to."""
    labels = [label for label in labels if any(text for text, _ in label.words)]
    if len(labels) < FEWEST_TURNS:
        return {"decoder": None, "tracker": None}
    ontology, callers = domain.ontology, [label.caller for label in labels]
    heard = [HeardTurn(label.words, label.system_act, label.transcript) for label in labels]
    with progress_bar("Parsing", len(labels)) as advance:
        evidence = fresh_evidence(heard, callers, ontology, parser.grammar, advance)
    turns = [LabelledTurn(each, label.act) for each, label in zip(evidence, labels, strict=True)]
    with Console(stderr=True).status("Fitting the decoder"):
        before, after, weight, acts = held_out(turns, callers, ontology)
        decoder = scores("brier", before, after) | {"weight": weight}
        if not decoder["saved"]:
            return {"decoder": decoder, "tracker": None}
        rehearing, weights = fit_rehearing(heard, ontology, parser.grammar), fit_decoder(turns, ontology)
        write_decoder(domain.models, DecoderFile(pool_weight=weight, rehearing=rehearing, weights=weights))
    (domain.models / ADJUSTMENTS_FILE).unlink(missing_ok=True)  # They were fitted to the decoder before.
    with Console(stderr=True).status("Fitting the tracker"):
        return {"decoder": decoder, "tracker": _fit_tracker(labels, acts, domain)}


def scores(measure: str, before: float, after: float) -> dict[str, Any]:
    """How a fit is reported. It is saved if it does better on callers who were left out of it."""
    rounded = {f"{measure}_before": round(before, 4), f"{measure}_held_out": round(after, 4)}
    return rounded | {"saved": after < before}


def _fit_tracker(
    labels: Sequence[Label], lists: Sequence[NBest[Act]], domain: Domain
) -> dict[str, Any] | None:
    """It learns from the calls that have more than one turn."""
    calls: dict[tuple[str, str], list[ParsedTurn]] = {}
    for label, acts in zip(labels, lists, strict=True):
        if label.system_act:
            turn = ParsedTurn(label.system_act, acts, label.act)
            calls.setdefault((label.caller, label.call), []).append(turn)
    tracker = Tracker(domain, ROBUST, load_bigram())
    found = [
        (doubt, caller)
        for (caller, _), call in calls.items()
        if len(call) > 1
        for doubt in doubts(call, tracker, domain.ontology)
    ]
    if len(found) < FEWEST_TURNS:
        return None
    weights, before, after = fit_adjustments([doubt for doubt, _ in found], [caller for _, caller in found])
    if after < before:
        write_adjustments(domain.models, weights)
    return scores("loss", before, after)
