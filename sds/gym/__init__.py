"""The simulated caller as a Gymnasium environment. Importing this registers `sds/Dialogue-v0`."""

from sds.errors import SdsError

try:
    import gymnasium
except ImportError as error:
    raise SdsError('sds.gym needs Gymnasium. Install the extra with `pip install ".[gym]"`.') from error

from sds.dialogue.policies.features import FEATURE_NAMES
from sds.dialogue.policies.features import OPTION_NAMES as ACTION_NAMES
from sds.gym.environment import DialogueEnv
from sds.gym.plugging import manager_with

__all__ = ["ACTION_NAMES", "FEATURE_NAMES", "DialogueEnv", "manager_with"]

gymnasium.register("sds/Dialogue-v0", entry_point="sds.gym:DialogueEnv")
