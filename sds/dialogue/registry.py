"""Managers by name."""

import shlex
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from sds.dialogue.his.bigram import load_bigram
from sds.dialogue.his.manager import HisManager, Policy
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.tracker import Tracker
from sds.dialogue.manager import Manager
from sds.dialogue.mdp import manager as mdp
from sds.dialogue.mdp.exploring import EXPLORING, LEARNED, Choice, ExploringManager, Situation
from sds.dialogue.policies import summary_space, whole_belief
from sds.dialogue.policies.candidates import Option
from sds.dialogue.policies.choosing import Arrays, Chooser
from sds.dialogue.policies.grid import GridPolicy
from sds.dialogue.policies.handcrafted import Handcrafted
from sds.dialogue.policies.network import NetworkPolicy
from sds.dialogue.policies.store import PolicyHeader, read_arrays
from sds.domain import Domain, default_folder
from sds.errors import SdsError

Assemble: TypeAlias = Callable[[Chooser], Manager[Any]]
"""Makes managers that share one tracker, and so its caches."""


class Trainable(NamedTuple):
    """A manager that needs a trained policy."""

    prepare: Callable[[Domain], Assemble]
    form: type[GridPolicy] | type[NetworkPolicy]
    features: int
    actions: int


def _his(policy: Callable[[Domain, Chooser], Policy], domain: Domain) -> Assemble:
    tracker = Tracker(domain, TrackerParameters(), load_bigram())
    return lambda chooser: HisManager(domain, tracker, policy(domain, chooser))


def _his_grid(quantised: bool) -> Trainable:
    policy = partial(summary_space.SummarySpacePolicy, quantised=quantised)
    return Trainable(partial(_his, policy), GridPolicy, summary_space.FEATURES, len(summary_space.ACTS))


HANDCRAFTED: dict[str, Callable[[Domain], Manager[Any]]] = {
    "mdp-hdc": mdp.MdpManager,
    "his-hdc": lambda domain: HisManager(
        domain, Tracker(domain, TrackerParameters(), load_bigram()), Handcrafted(domain)
    ),
}
TRAINED = {
    "mdp-tra": Trainable(
        lambda domain: partial(mdp.MdpManager, domain), GridPolicy, mdp.FEATURES, len(mdp.MdpAct)
    ),
    "his-tra-2007": _his_grid(quantised=False),
    "his-tra": _his_grid(quantised=True),
    "his-net": Trainable(
        partial(_his, whole_belief.WholeBeliefPolicy), NetworkPolicy, whole_belief.FEATURES, len(Option)
    ),
}
_FROM_CALLS = Trainable(
    lambda domain: partial(ExploringManager, domain), GridPolicy, len(Situation._fields), len(Choice)
)
"""Only real audio shows what a narrowed vocabulary does, so the simulator neither trains nor ranks this."""
_DESIGNS = TRAINED | {LEARNED: _FROM_CALLS}
BEST_FIRST = ("his-net", "his-tra", "his-hdc")


def manager_names(domain: Domain) -> list[str]:
    return [*HANDCRAFTED, *(name for name in TRAINED if policy_path(name, domain).exists())]


def default_manager(domain: Domain) -> str:
    """The best that the domain has. `sds train` installs no policy that would make this worse."""
    return next(filter(manager_names(domain).__contains__, BEST_FIRST))


def load_manager(name: str | None, domain: Domain) -> Manager[Any]:
    name = name or default_manager(domain)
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


def assemble(name: str, arrays: Arrays, domain: Domain) -> Manager[Any]:
    return _DESIGNS[name].prepare(domain)(_DESIGNS[name].form(arrays))


def policy_path(name: str, domain: Domain) -> Path:
    return domain.models / f"{name}.npz"


def read_policy(name: str, domain: Domain) -> tuple[PolicyHeader, Arrays]:
    path, design = policy_path(name, domain), _DESIGNS[name]
    where = [] if domain.folder.resolve() == default_folder() else ["--domain", str(domain.folder)]
    what = ["--from-calls", "TRIAL"] if name == LEARNED else ["--manager", name]
    command = shlex.join(["sds", "train", *what, *where])
    if not path.exists():
        raise SdsError(f"This domain has no policy for {name} yet. Train one with `{command}`.")
    remedy = f"Retrain it with `{command}`."
    header, arrays = read_arrays(path, remedy)
    if header.ontology != domain.ontology.fingerprint:
        raise SdsError(f"{path} was trained for another ontology. {remedy}")
    shapes = {key: array.shape for key, array in arrays.items()}
    fits = shapes == design.form.shapes(design.features, design.actions, arrays)
    if header.manager != name or not fits or not all(np.isfinite(array).all() for array in arrays.values()):
        raise SdsError(f"{path} is not a policy for {name}. {remedy}")
    return header, arrays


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
