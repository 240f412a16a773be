"""Managers by name."""

import shlex
from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sds.dialogue.common.own_manager import OwnManager
from sds.dialogue.common.whole_turn import WholeTurnManager
from sds.dialogue.his.adjustments import ADJUSTMENTS_FILE, read_adjustments
from sds.dialogue.his.bigram import load_bigram
from sds.dialogue.his.manager import HisManager, Policy
from sds.dialogue.his.parameters import ROBUST, TrackerParameters
from sds.dialogue.his.summary import SummaryAct, SummaryState
from sds.dialogue.his.tracker import Tracker
from sds.dialogue.manager import Manager
from sds.dialogue.mdp import manager as mdp
from sds.dialogue.mdp.exploring import EXPLORING, LEARNED, Choice, ExploringManager, Situation
from sds.dialogue.policies.choosing import Arrays, Chooser
from sds.dialogue.policies.features import FEATURE_NAMES, OPTION_NAMES
from sds.dialogue.policies.grid import GridPolicy
from sds.dialogue.policies.handcrafted import Handcrafted
from sds.dialogue.policies.named_weights import UNNAMED_ACTIONS, UNNAMED_FEATURES, with_actions, with_features
from sds.dialogue.policies.network import NetworkPolicy
from sds.dialogue.policies.options import LENGTH_COSTS
from sds.dialogue.policies.store import PolicyHeader, read_arrays
from sds.dialogue.policies.summary_space import SummarySpacePolicy
from sds.dialogue.policies.whole_belief import WholeBeliefPolicy
from sds.domain import Domain, default_folder
from sds.errors import SdsError

DEFAULT = "his-net"
SHIPPED = Path(__file__).with_name("policies") / f"{DEFAULT}.npz"
"""The policy of every domain that has none of its own. scripts/train_shipped_policy.py makes it."""


class Trainable(NamedTuple):
    """A manager that needs a trained policy."""

    build: Callable[[Domain, Chooser], Manager[Any]]
    form: type[GridPolicy] | type[NetworkPolicy]
    features: tuple[str, ...]
    actions: tuple[str, ...]
    costs: Mapping[Any, float] = {}
    """What training charges for an action, beyond its turn."""


def _his(domain: Domain, policy: Policy, parameters: TrackerParameters | None = None) -> HisManager:
    return HisManager(domain, Tracker(domain, parameters or TrackerParameters(), load_bigram()), policy)


def _his_grid(quantised: bool) -> Trainable:
    return Trainable(
        lambda domain, chooser: _his(domain, SummarySpacePolicy(domain, chooser, quantised)),
        GridPolicy,
        SummaryState._fields,
        _names(SummaryAct),
    )


def _names(actions: type[Enum]) -> tuple[str, ...]:
    return tuple(action.name.lower() for action in actions)


HANDCRAFTED: dict[str, Callable[[Domain], Manager[Any]]] = {
    "mdp-hdc": mdp.MdpManager,
    "his-hdc": lambda domain: _his(domain, Handcrafted(domain)),
}
TRAINED = {
    "mdp-tra": Trainable(mdp.MdpManager, GridPolicy, mdp.FEATURE_NAMES, _names(mdp.MdpAct)),
    "his-tra-2007": _his_grid(quantised=False),
    "his-tra": _his_grid(quantised=True),
    DEFAULT: Trainable(
        lambda domain, chooser: _his(domain, WholeBeliefPolicy(domain, chooser), ROBUST),
        NetworkPolicy,
        FEATURE_NAMES,
        OPTION_NAMES,
        LENGTH_COSTS,
    ),
}
_FROM_CALLS = Trainable(ExploringManager, GridPolicy, Situation._fields, _names(Choice))
"""Only real audio shows what a narrowed vocabulary does, so the simulator neither trains nor ranks this."""
_DESIGNS = TRAINED | {LEARNED: _FROM_CALLS}


def manager_names(domain: Domain) -> list[str]:
    return [
        *HANDCRAFTED,
        *(name for name in TRAINED if name == DEFAULT or policy_path(name, domain).exists()),
    ]


def load_manager(name: str | None, domain: Domain) -> Manager[Any]:
    name = name or DEFAULT
    if name in HANDCRAFTED:
        return HANDCRAFTED[name](domain)
    if name == EXPLORING:
        return ExploringManager(domain)
    if name in _DESIGNS:
        return assemble(name, read_policy(name, domain)[1], domain)
    if ":" in name:
        return _load_own(name, domain)
    names = ", ".join([*HANDCRAFTED, *TRAINED, EXPLORING, LEARNED])
    raise SdsError(f"There is no manager called {name}. Use {names}, or module:object for your own.")


def load_for_callers(name: str, domain: Domain) -> Manager[Any]:
    """The manager with what `sds calibrate` has fitted for it, which doesn't hold for simulated callers."""
    manager = load_manager(name, domain)
    if name == DEFAULT and isinstance(manager, HisManager) and (domain.models / ADJUSTMENTS_FILE).exists():
        return _his(domain, manager.policy, replace(ROBUST, adjustments=read_adjustments(domain.models)))
    return manager


def assemble(name: str, arrays: Arrays, domain: Domain) -> Manager[Any]:
    return _DESIGNS[name].build(domain, _DESIGNS[name].form(arrays))


def for_whole_turns(manager: Manager[Any], domain: Domain) -> WholeTurnManager:
    """The manager as callers meet it: hearing several acts in a turn, references, lists and rankings."""
    is_built_in = isinstance(manager, HisManager | mdp.MdpManager | ExploringManager)
    return WholeTurnManager(domain, manager if is_built_in else OwnManager(domain, manager))


def policy_path(name: str, domain: Domain) -> Path:
    return domain.models / f"{name}.npz"


def read_policy(name: str, domain: Domain, path: Path | None = None) -> tuple[PolicyHeader, Arrays]:
    """By default the domain's own policy or, if it has none for `his-net`, the shipped one."""
    path = path or policy_path(name, domain)
    where = [] if domain.folder.resolve() == default_folder() else ["--domain", str(domain.folder)]
    what = ["--from-calls", "TRIAL"] if name == LEARNED else ["--manager", name]
    command = shlex.join(["sds", "train", *what, *where])
    if name == DEFAULT:
        path = path if path.exists() else SHIPPED
        remedy = f"Delete it to use the shipped policy, or retrain it with `{command}`."
        remedy = "Install sds again." if path == SHIPPED else remedy
    elif path.exists():
        remedy = f"Retrain it with `{command}`."
    else:
        raise SdsError(f"This domain has no policy for {name} yet. Train one with `{command}`.")
    header, arrays = read_arrays(path, remedy)
    if name != DEFAULT and header.ontology != domain.ontology.fingerprint:
        raise SdsError(f"{path} was trained for another ontology. {remedy}")
    if header.manager != name or (fitted := _fitted(_DESIGNS[name], header, arrays)) is None:
        raise SdsError(f"{path} is not a policy for {name}. {remedy}")
    return header, fitted


def _fitted(design: Trainable, header: PolicyHeader, arrays: Arrays) -> Arrays | None:
    """The arrays as the design wants them, or None if they can't be its policy."""
    features, actions = design.features, design.actions
    if design.form is NetworkPolicy:
        features, actions = header.features or UNNAMED_FEATURES, header.actions or UNNAMED_ACTIONS
    shapes = {key: array.shape for key, array in arrays.items()}
    known = set(features) <= set(design.features) and set(actions) <= set(design.actions)
    finite = all(np.isfinite(array).all() for array in arrays.values())
    if not (known and finite and shapes == design.form.shapes(len(features), len(actions), arrays)):
        return None
    if design.form is GridPolicy:
        return arrays
    return with_actions(with_features(arrays, features, design.features), actions, design.actions)


def _load_own(name: str, domain: Domain) -> Manager[Any]:
    """The object is a class or a function that takes the domain and gives a manager."""
    module, _, attribute = name.rpartition(":")
    try:
        factory = getattr(import_module(module), attribute)
    except (AttributeError, ImportError, SyntaxError, TypeError, ValueError) as error:
        raise SdsError(
            f"Can't load {name}: {error}. Check the name, and that PYTHONPATH has its folder."
        ) from error
    try:
        manager: Manager[Any] = factory(domain)
    except TypeError as error:
        raise SdsError(f"Can't call {name}: {error}. It must take the domain and give a manager.") from error
    methods = [method for method in vars(Manager) if not method.startswith("_")]
    if missing := [method for method in methods if not hasattr(manager, method)]:
        raise SdsError(f"{name} is not a manager. Give it the methods {', '.join(missing)}.")
    return manager
