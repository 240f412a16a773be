"""Fits a stored network to today's features and actions by their names, so that it plays as it did."""

from collections.abc import Sequence

import numpy as np

from sds.dialogue.policies.choosing import Arrays
from sds.dialogue.policies.network import LAYERS

NEVER = -1e4
"""The score of an action that the network has not learned. It is taken only if nothing else is allowed."""

UNNAMED_ACTIONS = (
    *("answer", "alternative", "offer", "no_match", "ask", "ask_other", "confirm", "confirm_other"),
    *("select", "ask_again", "apologise", "anything_else"),
)
_INTENTS = ("nothing", "search", "question", "alternative", "assent", "new_topic", "goodbye")
_LAST_ACTS = ("hello", "confirm", "select", "repeat", "reqmore", "no_match", "request", "venue")
UNNAMED_FEATURES = (
    *(f"{action}.{name}" for action in UNNAMED_ACTIONS for name in ("allowed", "chance", "times_said")),
    *(f"intent.{intent}" for intent in _INTENTS),
    *(f"after_{act}" for act in _LAST_ACTS),
    *("questions_asked", "venue_discussed", "venue_fit", "offers_same_venue", "top_belief", "second_belief"),
    *("act_probability", "confidence", "clarity", "heard_value", "heard_no", "matches", "wishes"),
    *("wishes_variance", "requests"),
)
"""Those of a file from version 0.1.0, which lists no names."""


def with_features(arrays: Arrays, stored: Sequence[str], wanted: Sequence[str]) -> Arrays:
    """A feature that the network has never seen gets no weight."""
    weights = np.zeros((len(wanted), arrays["weights0"].shape[1]), np.float32)
    weights[[wanted.index(name) for name in stored]] = arrays["weights0"]
    return arrays | {"weights0": weights}


def with_actions(arrays: Arrays, stored: Sequence[str], wanted: Sequence[str]) -> Arrays:
    last_weights, last_biases = f"weights{LAYERS - 1}", f"biases{LAYERS - 1}"
    weights = np.zeros((len(arrays[last_weights]), len(wanted)), np.float32)
    biases = np.full(len(wanted), NEVER, np.float32)
    places = [wanted.index(name) for name in stored]
    weights[:, places], biases[places] = arrays[last_weights], arrays[last_biases]
    return arrays | {last_weights: weights, last_biases: biases}
